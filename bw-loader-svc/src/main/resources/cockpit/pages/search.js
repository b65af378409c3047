import { get } from "../core/api.js";
import { time } from "../core/format.js";
import { go, varied } from "../core/view.js";
import { html } from "../lib/lit/lit-html.js";
import { lineageOf, TYPES } from "../ui/metadata.js";
import { badge, card, empty, heading, link, pager, select, submitted, table } from "../ui/parts.js";

const PER_PAGE = 25;
const AGES = [
  ["", "Any time"],
  ["3600", "Within an hour"],
  ["86400", "Within a day"],
  ["604800", "Within a week"],
  ["2592000", "Within 30 days"],
];

async function load({ query }) {
  const skip = Number(query.get("skip")) || 0;
  const found = await get("/warehouse/metadata", {
    text: query.get("text"),
    type: query.get("type"),
    changedWithinSeconds: query.get("changed"),
    skip,
    limit: PER_PAGE + 1,
  });
  return { hits: found.slice(0, PER_PAGE), next: found.length > PER_PAGE ? skip + PER_PAGE : null };
}

const choosing = (name) => (value) => go(varied({ [name]: value, skip: null }));

const view = ({ hits, next }, { query }) => html`
  ${heading("Metadata", "DataSources, tables, targets, queries, chains and their fields. A slip in a word does no harm.")}
  <form class="row fields" @submit=${submitted(({ text }) => choosing("text")(text))}>
    <label class="wide">Name or text <input name="text" type="search" .value=${query.get("text") ?? ""} autocomplete="off"></label>
    ${select("Type", "type", [["", "All"], ...Object.entries(TYPES)], query.get("type") ?? "", choosing("type"))}
    ${select("Changed", "changed", AGES, query.get("changed") ?? "", choosing("changed"))}
    <button class="primary">Search</button>
  </form>
  ${card(
    "",
    html`${table(
      [
        ["Name", (hit) => link(lineageOf(hit), hit.name)],
        ["Type", (hit) => badge(TYPES[hit.type], "plain"), "extra"],
        ["Text", (hit) => hit.text, "prose"],
        ["Changed", (hit) => time(hit.changedAt) || html`<span class="muted">as shipped</span>`, "extra"],
      ],
      hits,
      empty("Nothing matches", "Try fewer words, or any type."),
    )}${pager(query, "skip", next)}`,
  )}`;

export default { title: () => "Metadata", load, view };
