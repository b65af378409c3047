import { get, path } from "../core/api.js";
import { capital, counted } from "../core/format.js";
import { href } from "../core/view.js";
import { html } from "../lib/lit/lit-html.js";
import { heading } from "../ui/parts.js";

const GROUPS = {
  query: "Saved queries",
  cube: "Cubes",
  MultiProvider: "MultiProviders",
  InfoSet: "InfoSets",
  DSO: "DSOs",
  master: "Master data",
};
const MOST_NAMED = 6;

const some = (names) =>
  names.slice(0, MOST_NAMED).join(", ") + (names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "");

const choice = (each) => html`<a class="card choice" href=${href(path`/analysis/${each.name}`)}>
  <small>${capital(each.kind)}</small><strong>${each.name}</strong>
  <span>${some(each.keyFigures) || counted(each.characteristics.length, "field")}</span>
  <small>${each.characteristics.length ? `by ${some(each.characteristics)}` : ""}</small>
</a>`;

function view(all) {
  const groups = Map.groupBy(all, (each) => each.kind.split(" ")[0]);
  return html`
    ${heading("Analysis", "Choose what to look into.")}
    ${Object.entries(GROUPS)
      .filter(([kind]) => groups.has(kind))
      .map(
        ([kind, title]) => html`
      <section class="stack"><h2>${title}</h2><div class="choices">${groups.get(kind).map(choice)}</div></section>`,
      )}`;
}

export default { title: () => "Analysis", load: () => get("/warehouse/queries"), view };
