// A document's way through one DataSource.

import { path } from "../core/api.js";
import { amount, capital, counted, time } from "../core/format.js";
import { href } from "../core/view.js";
import { html } from "../lib/lit/lit-html.js";
import { card, empty, fieldColumns, link, notice, table, toneOf } from "./parts.js";
import { dataSourceLink, images, luwAddress } from "./postings.js";

const DEEDS = { new: "Created", reverse: "Deleted", reversal: "Reversed" };

function deedOf({ kind, posting }) {
  const kinds = [...new Set(posting.images.map((image) => image.kind))];
  return ["delta", "repeat"].includes(kind)
    ? (kinds.length === 1 && DEEDS[kinds[0]]) || "Changed"
    : `Read by ${kind === "full" ? "a full load" : `the ${kind}`}`;
}

function station(name, detail, tone, address) {
  const content = html`<strong>${name}</strong><span>${detail}</span>`;
  return html`<li class=${tone}>${address ? link(address, content) : html`<div>${content}</div>`}</li>`;
}

function way(step) {
  const { waitsIn, luw, posting } = step;
  const isQueued = waitsIn && waitsIn !== "delta queue";
  const stop = ({ name, layer, arrival, request }) =>
    station(
      layer === "PSA" ? "PSA" : `${capital(layer)} ${name}`,
      {
        loaded: request ? `request ${request}` : "loaded",
        held: "in the error stack",
        discarded: "discarded",
        waiting: "not yet",
      }[arrival],
      arrival === "waiting" ? "grey" : toneOf(arrival),
      arrival === "held" ? href("/errors") : request && href(`/requests/${request}`),
    );
  return html`<ol class="way">
    ${isQueued ? station(capital(waitsIn), "waits here", "yellow") : ""}
    ${
      ["delta", "repeat"].includes(step.kind)
        ? station(
            "Delta queue",
            isQueued ? "not yet" : `${waitsIn ? "waits in " : ""}${luw ? `LUW ${luw}` : "passed"}`,
            isQueued ? "grey" : waitsIn ? "yellow" : "green",
            luw && luwAddress(posting.dataSource, luw),
          )
        : station("Setup table", "read", "green")
    }
    ${step.stops.map(stop)}
  </ol>`;
}

function holding({ name, target, layer, key, numbers, rows, note }) {
  const isCube = layer === "cube";
  const sums = Object.keys(rows[0]?.totals ?? {}).map((field) => [
    `All ${field}`,
    (row) => amount(row.totals[field]),
    "number",
  ]);
  const group = (row) =>
    link(href(path`/analysis/${target}`, { by: key.slice(0, 1), where: row.where }), "Open the group");
  return html`<div class="holding" data-target=${name}>
    <h3>${capital(layer)} ${name} <small>${isCube ? "the document's share of each group" : "its rows"}</small></h3>
    ${table(
      [...fieldColumns(rows, { key, numbers }, (row) => row.values), ...sums, ...(isCube ? [["", group]] : [])],
      rows,
      html`<p class="muted">Nothing of this document.</p>`,
    )}
    ${note ? notice("grey", note) : ""}
  </div>`;
}

export const journey = (through) =>
  card(
    dataSourceLink(through.dataSource),
    html`
    <ol class="timeline">
      ${through.postings.map(
        (step) => html`<li>
        <h3>${deedOf(step)} <small>${time(step.posting.postedAt)} · lane ${step.posting.lane}, number ${step.posting.number}</small></h3>
        ${way(step)}${images(step.posting)}
      </li>`,
      )}
    </ol>
    ${through.postings.length ? "" : empty("No posting is kept", "Its rows are not loaded yet, or their requests were cleaned up.")}
    ${through.targets.map(holding)}`,
    html`<span class="muted">${counted(through.inSource, "row")} in the source now</span>`,
  );
