import { get, path } from "../core/api.js";
import { time } from "../core/format.js";
import { href } from "../core/view.js";
import { html } from "../lib/lit/lit-html.js";
import { graph, wrappable } from "../ui/graph.js";
import { lineageOf, TYPES } from "../ui/metadata.js";
import { badge, card, empty, heading, link, table } from "../ui/parts.js";

/** The nearest. The tables below the graph have all. */
const MOST_DRAWN = 20;
const QUERYABLE = ["cube", "dso", "master-data", "multiprovider", "infoset", "query"];

const idOf = ({ type, name }) => `${type} ${name}`;

function drawing(subject, links) {
  const all = new Map([subject, ...links.flatMap(({ from, to }) => [from, to])].map((each) => [idOf(each), each]));
  const nodes = [...all].map(([id, each]) => {
    const [owner, field] = each.type === "field" ? each.name.split(".") : [TYPES[each.type], each.name];
    return {
      id,
      content: html`<a class="node" href=${lineageOf(each)} aria-current=${id === idOf(subject)}><small>${wrappable(owner)}</small><strong>${wrappable(field)}</strong></a>`,
    };
  });
  const edges = new Map(links.map(({ from, to }) => [`${idOf(from)} ${idOf(to)}`, { from: idOf(from), to: idOf(to) }]));
  return graph("across", nodes, [...edges.values()]);
}

function pageOf({ type, name }) {
  const [label, address] = QUERYABLE.includes(type)
    ? ["Analyse", path`/analysis/${name}`]
    : type === "chain"
      ? ["Open", path`/chains/${name}`]
      : [];
  return label ? html`<a class="button" href=${href(address)}>${label}</a>` : "";
}

const listed = (title, links, none) =>
  card(
    title,
    table(
      [
        ["From", ({ from }) => link(lineageOf(from), from.name)],
        ["To", ({ to }) => link(lineageOf(to), to.name)],
        ["By", ({ how }) => how, "prose"],
      ],
      links,
      empty(none),
    ),
  );

const view = ({ subject, fields, comesFrom, usedBy }) => html`
  ${heading(
    html`${subject.name} ${badge(TYPES[subject.type], "plain")}`,
    `${subject.text}${subject.changedAt ? ` · changed at ${time(subject.changedAt)}` : ""}`,
    {
      within: link("#/search", "Metadata"),
      actions: pageOf(subject),
    },
  )}
  ${card("Lineage", drawing(subject, [...comesFrom.slice(0, MOST_DRAWN), ...usedBy.slice(0, MOST_DRAWN)]))}
  <div class="split">${listed("Comes from", comesFrom, "Nothing leads to it")}${listed("Used by", usedBy, "Nothing uses it")}</div>
  ${
    fields.length
      ? card(
          "Fields",
          table(
            [
              ["Field", (field) => link(lineageOf(field), field.name.split(".")[1])],
              ["Text", (field) => field.text, "prose"],
            ],
            fields,
          ),
        )
      : ""
  }`;

export default {
  title: ({ parts }) => parts[1],
  load: ({ parts: [type, name] }) => get("/warehouse/lineage", { type, name }),
  view,
};
