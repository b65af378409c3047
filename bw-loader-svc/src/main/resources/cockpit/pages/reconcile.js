import { get, post } from "../core/api.js";
import { count, time } from "../core/format.js";
import { go, href } from "../core/view.js";
import { html } from "../lib/lit/lit-html.js";
import { performing } from "../ui/actions.js";
import { badge, card, empty, heading, link, notes, notice, select, table, toneOf } from "../ui/parts.js";
import { remedies } from "../ui/remedies.js";

const WORST_FIRST = ["different", "unproven", "incomplete", "equal"];

async function load() {
  const [results, dtps] = await Promise.all([get("/warehouse/reconciliations"), get("/warehouse/dtps")]);
  return { results, names: [...new Set(dtps.flatMap((dtp) => [dtp.from, dtp.to]))] };
}

async function reconcile({ name }) {
  await post("/warehouse/reconciliations", { name });
  go(href("/reconcile"));
}

const verdictOf = ({ result }) =>
  WORST_FIRST.find((verdict) => result.targets.some((target) => target.verdict === verdict)) ?? "nothing compared";
const scopeOf = ({ name, where }) => [name ?? "All targets", ...where].join(", ");

const finding = (target) =>
  card(
    target.name,
    html`
  ${target.note ? notice(toneOf(target.verdict), target.note, remedies(target.note)) : ""}
  ${table(
    [
      [
        "Row",
        ({ row }) =>
          Object.entries(row)
            .map(([field, value]) => `${field}=${value}`)
            .join(" "),
      ],
      ["Field", (difference) => difference.field],
      ["In the source", (difference) => difference.source, "number"],
      ["In the target", (difference) => html`<mark>${difference.target || "empty"}</mark>`, "number"],
    ],
    target.differences,
  )}`,
  );

const result = (kept) => html`
  ${card(
    html`${scopeOf(kept)} <small>${time(kept.at)}</small>`,
    html`${notes(kept.result.notes)}${table(
      [
        ["Target", (target) => target.name],
        ["Verdict", (target) => badge(target.verdict)],
        ["Source rows", (target) => count(target.sourceRows), "number"],
        ["Differing", (target) => count(target.differingRows), "number"],
        ["Absent by record", (target) => count(target.absentRows), "number"],
      ],
      kept.result.targets,
      empty("Nothing was compared"),
    )}`,
  )}
  ${kept.result.targets.filter((target) => target.note || target.differences.length).map(finding)}`;

function view({ results, names }, { query }) {
  const chosen = results.find((kept) => kept.at === query.get("at")) ?? results[0];
  return html`
    ${heading("Reconcile", "Collects and loads up to one cut, and compares the targets with the source. Postings go on.")}
    <form class="row fields" @submit=${performing(reconcile)}>
      ${select("DataSource, DSO or cube", "name", [["", "All"], ...names])}<button class="primary">Reconcile now</button>
    </form>
    ${chosen ? result(chosen) : card("", empty("No results yet", "Those of the command line and of chains appear here too."))}
    ${
      results.length > 1
        ? card(
            "All results",
            table(
              [
                ["At", (kept) => link(href("/reconcile", { at: kept.at }), time(kept.at))],
                ["Of", scopeOf],
                ["Verdict", (kept) => badge(verdictOf(kept))],
              ],
              results,
            ),
          )
        : ""
    }`;
}

export default { title: () => "Reconcile", load, view };
