// What pages are made of. lit-html puts every value in as text, so users' data cannot become markup.

import { amount } from "../core/format.js";
import { varied } from "../core/view.js";
import { live } from "../lib/lit/directives/live.js";
import { html } from "../lib/lit/lit-html.js";

const TONES = {
  green: ["green", "equal", "loaded", "active"],
  yellow: ["yellow", "running", "waiting", "queued", "incomplete", "unproven"],
  red: ["red", "unknown", "different", "held"],
};

export const toneOf = (status) => Object.keys(TONES).find((tone) => TONES[tone].includes(status)) ?? "grey";

export const badge = (text, tone = toneOf(text)) => html`<span class="badge ${tone}">${text}</span>`;

export const link = (address, text) => html`<a href=${address}>${text}</a>`;

/** `within` is a link to the page above. */
export const heading = (title, about, { actions = "", within = "" } = {}) => html`
  <div class="title">
    <div>${within ? html`<div class="within">${within}</div>` : ""}<h1>${title}</h1><p>${about}</p></div>
    <div class="row">${actions}</div>
  </div>`;

export const card = (title, content, actions = "") => html`
  <section class="card">
    ${title ? html`<div class="top"><h2>${title}</h2><div class="row">${actions}</div></div>` : ""}${content}
  </section>`;

export const empty = (what, advice = "") =>
  html`<div class="empty"><strong>${what}</strong><span>${advice}</span></div>`;

export const notice = (tone, text, actions = "") => html`
  <div class="notice ${tone}" role=${tone === "red" ? "alert" : "note"}><p>${text}</p><div class="row">${actions}</div></div>`;

export const notes = (texts) => texts.map((text) => notice("grey", text));

/** Pairs of a label and a value. Those without a value are left out. */
export const facts = (pairs) => html`
  <dl class="facts">
    ${pairs.filter(([, value]) => value || value === 0).map(([label, value]) => html`<div><dt>${label}</dt><dd>${value}</dd></div>`)}
  </dl>`;

/** Each column is its heading, what gives its cell, and optionally `number`, `prose`, `end`, or `extra` for wide screens only. */
export function table(columns, rows, whenEmpty = "", footer = []) {
  const line = (row) =>
    html`<tr>${columns.map(([, cell, kind = ""]) => html`<td class=${kind}>${cell(row)}</td>`)}</tr>`;
  return rows.length === 0
    ? whenEmpty
    : html`
    <div class="scroll" tabindex="0">
      <table>
        <thead><tr>${columns.map(([title, , kind = ""]) => html`<th scope="col" class=${kind}>${title}</th>`)}</tr></thead>
        <tbody>${rows.map(line)}</tbody>
        <tfoot>${footer.map(line)}</tfoot>
      </table>
    </div>`;
}

/**
 * Columns for records by field. The `key` leads, then the fields that `matter`, then the `numbers`. Other fields that
 * are empty in all records are left out.
 */
export function fieldColumns(
  records,
  { key, numbers, matter = [] },
  valuesOf,
  decorate = (_record, _field, text) => text,
) {
  const all = records.map(valuesOf);
  const filled = Object.keys(all[0] ?? {}).filter((field) => all.some((values) => /[^0.]/.test(values[field])));
  return [...new Set([...key, ...matter, ...filled.filter((field) => numbers.includes(field)), ...filled])].map(
    (field) => {
      const isNumber = numbers.includes(field);
      const text = (record) => (isNumber ? amount(valuesOf(record)[field]) : valuesOf(record)[field]);
      return [field, (record) => decorate(record, field, text(record)), isNumber ? "number" : ""];
    },
  );
}

/** Each tab is an address, a label and whether it is the current one. */
export const tabs = (label, all) => html`
  <div class="tabs" role="group" aria-label=${label}>
    ${all.map(([address, text, isCurrent]) => html`<a href=${address} aria-current=${isCurrent}>${text}</a>`)}
  </div>`;

/** The server's pages follow one another by the parameter `name`. The browser's history leads back. */
export function pager(query, name, next, [first, more] = ["First page", "Next page"]) {
  const hasNext = next !== null && next !== undefined;
  return !hasNext && !query.has(name)
    ? ""
    : html`
    <div class="row pager">
      ${query.has(name) ? html`<a class="button" href=${varied({ [name]: null })}>${first}</a>` : ""}
      ${hasNext ? html`<a class="button" href=${varied({ [name]: next })}>${more}</a>` : ""}
    </div>`;
}

/** Options are values, or pairs of a value and its text. */
export function select(label, name, options, chosen, change) {
  const option = ([value, text = value]) =>
    html`<option value=${value} .selected=${change ? live(value === chosen) : value === chosen}>${text}</option>`;
  return html`<label>${label}
    <select name=${name} @change=${(event) => change?.(event.target.value)}>${options.map((each) => option([each].flat()))}</select>
  </label>`;
}

/** Makes a handler for a form of one that takes its values by name. */
export const submitted = (take) => (event) => {
  event.preventDefault();
  return take(Object.fromEntries(new FormData(event.target)), event);
};
