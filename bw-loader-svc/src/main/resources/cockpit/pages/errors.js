import { get, post, remove } from "../core/api.js";
import { condition, counted } from "../core/format.js";
import { go, redraw, varied } from "../core/view.js";
import { repeat } from "../lib/lit/directives/repeat.js";
import { html } from "../lib/lit/lit-html.js";
import { action, confirmed, performing } from "../ui/actions.js";
import { badge, card, empty, fieldColumns, heading, notice, pager, select, table } from "../ui/parts.js";
import { requestLink } from "../ui/postings.js";
import { retryErrors } from "../ui/remedies.js";

const PER_PAGE = 10;
const MODE = "ROCANCEL";

async function load({ query }) {
  const [found, dtps] = await Promise.all([
    get("/warehouse/errors", { dtp: query.get("dtp"), after: query.get("after"), limit: PER_PAGE + 1 }),
    get("/warehouse/dtps"),
  ]);
  return {
    held: found.slice(0, PER_PAGE),
    next: found.length > PER_PAGE ? found[PER_PAGE - 1].id : null,
    dtps: dtps.filter((dtp) => dtp.held > 0),
  };
}

const rowKey = (held, image) => held.key.map((field) => image[field]).join("/");
const isNamed = (held, image) => held.cause.includes(rowKey(held, image));

const imageTable = (held) =>
  table(
    fieldColumns(
      held.images,
      { key: [MODE, ...held.key], numbers: held.numbers, matter: suspects(held) },
      (image) => image,
      (image, field, text) =>
        isNamed(held, image) && suspects(held).includes(field) ? html`<mark>${text || "empty"}</mark>` : text,
    ),
    held.images,
  );

/** The fields that the cause names. */
const suspects = (held) =>
  [...new Set(held.cause.match(/\w+/g))].filter((word) => word in held.images[0] && !held.key.includes(word));

function correction(held, state) {
  const conditionsOf = (image) => held.key.map((field) => condition(field, image[field]));
  const rows = new Map(held.images.map((image) => [rowKey(held, image), image]));
  const names = Object.keys(held.images[0]).filter((field) => field !== MODE && !held.key.includes(field));
  state[held.id] ??= {
    row: rowKey(held, held.images.find((image) => isNamed(held, image)) ?? held.images[0]),
    field: suspects(held)[0] ?? names[0],
  };
  const chosen = state[held.id];
  const choosing = (part) => (value) => {
    chosen[part] = value;
    redraw();
  };
  async function correct({ value }) {
    await post(
      `/warehouse/errors/${held.id}/corrections`,
      {},
      { set: { [chosen.field]: value }, where: conditionsOf(rows.get(chosen.row)) },
    );
    return `${chosen.field} is corrected. A retry loads the posting.`;
  }
  return html`<form class="row fields" @submit=${performing(correct)}>
    ${rows.size > 1 ? select("Row", "row", [...rows.keys()], chosen.row, choosing("row")) : ""}
    ${select("Field", "field", names, chosen.field, choosing("field"))}
    <label>Right value <input name="value" .value=${rows.get(chosen.row)[chosen.field]} autocomplete="off"></label>
    <button>Correct</button>
  </form>`;
}

async function discard(held) {
  if (
    await confirmed(
      `Discard the posting of ${held.document}?`,
      html`<p>These images never reach ${held.dtp}.</p>${imageTable(held)}`,
      "Discard",
    )
  ) {
    await remove(`/warehouse/errors/${held.id}`);
    return "The posting is discarded.";
  }
}

const entry = (held, state) =>
  card(
    html`Document ${held.document} ${badge(held.discarded ? "discarded" : "held")} <small>by ${held.dtp}, in request ${requestLink(held.request)}</small>`,
    html`${notice(held.discarded ? "grey" : held.cause.startsWith("It waits") ? "yellow" : "red", held.cause)}${imageTable(held)}${held.discarded ? "" : correction(held, state)}`,
    held.discarded ? "" : action("Discard", () => discard(held), "danger"),
  );

const view = ({ held, next, dtps }, { query, state }) => html`
  ${heading("Error stack", "Postings that a DTP holds back. Later ones of their rows wait behind them.", {
    actions: dtps.length ? action("Retry", () => retryErrors(query.get("dtp")), "primary") : "",
  })}
  ${
    dtps.length
      ? html`<div class="row fields">${select(
          "DTP",
          "dtp",
          [["", "All"], ...dtps.map((dtp) => [dtp.name, `${dtp.name} · ${counted(dtp.held, "posting")}`])],
          query.get("dtp") ?? "",
          (dtp) => go(varied({ dtp, after: null })),
        )}</div>`
      : ""
  }
  ${
    held.length
      ? repeat(
          held,
          (each) => each.id,
          (each) => entry(each, state),
        )
      : card(
          "",
          empty(
            "Nothing is held",
            html`A DTP with <code>errors: {hold: N}</code> keeps bad postings here, and loads the others.`,
          ),
        )
  }
  ${pager(query, "after", next)}`;

export default { title: () => "Error stack", load, view };
