import { get } from "../core/api.js";
import { count, time, took } from "../core/format.js";
import { go, varied } from "../core/view.js";
import { html } from "../lib/lit/lit-html.js";
import { badge, card, empty, heading, pager, select, table, tabs } from "../ui/parts.js";
import { requestLink } from "../ui/postings.js";

const PER_PAGE = 30;

async function load({ query }) {
  const [found, dtps] = await Promise.all([
    get("/warehouse/requests", {
      name: query.get("name"),
      red: query.get("red"),
      before: query.get("before"),
      limit: PER_PAGE + 1,
    }),
    get("/warehouse/dtps"),
  ]);
  const requests = found.toReversed().slice(0, PER_PAGE);
  return {
    requests,
    next: found.length > PER_PAGE ? requests.at(-1).id : null,
    names: [...new Set(dtps.flatMap((dtp) => [dtp.from, dtp.to]))],
  };
}

const view = ({ requests, next, names }, { query }) => html`
  ${heading("Requests", "Each step of each load. Only a green request has data.")}
  <div class="row fields">
    ${select("PSA, DSO or cube", "name", [["", "All"], ...names], query.get("name") ?? "", (name) => go(varied({ name, before: null })))}
    ${tabs("Status", [
      [varied({ red: null, before: null }), "All", !query.has("red")],
      [varied({ red: true, before: null }), "Only red", query.has("red")],
    ])}
  </div>
  ${card(
    "",
    html`${table(
      [
        ["Request", (request) => requestLink(request.id)],
        ["Status", (request) => badge(request.status)],
        [
          "Into",
          (request) =>
            html`<span class="muted">${request.layer}</span> ${request.target}${request.source ? ` from ${request.source}` : ""}`,
        ],
        ["Kind", (request) => request.kind, "extra"],
        ["Received", (request) => count(request.received), "number extra"],
        ["Written", (request) => count(request.written), "number"],
        ["Started", (request) => time(request.startedAt)],
        ["Took", took, "number extra"],
        ...(requests.some((request) => request.message) ? [["Message", (request) => request.message, "prose"]] : []),
      ],
      requests,
      query.has("red")
        ? empty("No red requests")
        : empty("No requests yet", "A load makes one for the PSA and one for each target."),
    )}
  ${pager(query, "before", next, ["Newest", "Older"])}`,
  )}`;

export default { title: () => "Requests", load, view, every: 3000 };
