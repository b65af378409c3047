import { get, remove } from "../core/api.js";
import { count, counted, time, took } from "../core/format.js";
import { go, href } from "../core/view.js";
import { html } from "../lib/lit/lit-html.js";
import { action, confirmed } from "../ui/actions.js";
import { badge, card, empty, facts, heading, link, notice, pager, table } from "../ui/parts.js";
import { postings, requestLink } from "../ui/postings.js";
import { remedies } from "../ui/remedies.js";

const MOST_LISTED = 50;

const load = ({ parts: [id], query }) => get(`/warehouse/requests/${id}`, { page: query.get("page") });

async function discard({ id, target }) {
  const doomed = await remove(`/warehouse/requests/${id}`, { dryRun: true });
  const consequence = html`<p>This removes ${counted(doomed.length, "request")}, with all that they wrote.</p>
    ${table(
      [
        ["Request", (each) => each.id],
        ["From", (each) => `${each.layer} ${each.target}`],
        ["Kind", (each) => each.kind],
        ["Rows", (each) => count(each.written), "number"],
      ],
      doomed.slice(0, MOST_LISTED),
    )}`;
  if (await confirmed(`Delete request ${id}?`, consequence, "Delete")) {
    const deleted = await remove(`/warehouse/requests/${id}`);
    history.replaceState(null, "", href("/requests"));
    go(href("/requests", { name: target }));
    return `${counted(deleted.length, "request")} deleted.`;
  }
}

function view({ request, application, postings: all, next }, { query }) {
  const isPsa = request.layer === "PSA";
  return html`
    ${heading(html`Request ${request.id} ${badge(request.status)}`, `Into the ${request.layer} ${request.target}.`, {
      within: link(href("/requests", { name: request.target }), `Requests of ${request.target}`),
      actions: action("Delete", () => discard(request), "danger"),
    })}
    ${request.message ? notice("red", request.message, remedies(request.message)) : ""}
    ${card(
      "",
      facts([
        ["Kind", request.kind],
        ["Selection", request.selection],
        ["Source", request.source],
        ["DTP", request.dtp],
        ["Read request", request.input && requestLink(request.input)],
        ["Received", count(request.received)],
        ["Written", count(request.written)],
        ["Started", time(request.startedAt)],
        ["Took", took(request)],
      ]),
    )}
    ${
      request.layer === "cube"
        ? ""
        : card(
            isPsa ? "In the PSA" : "In the change log",
            html`
      ${postings(all, application, empty("No images", request.status === "red" ? "Nothing of a red request is stored." : ""))}${pager(query, "page", next)}`,
          )
    }`;
}

export default { title: ({ parts }) => `Request ${parts[0]}`, load, view };
