import { get, path, post, remove } from "../core/api.js";
import { count, time } from "../core/format.js";
import { href, varied } from "../core/view.js";
import { html } from "../lib/lit/lit-html.js";
import { action, confirmed, performing } from "../ui/actions.js";
import { badge, card, empty, heading, link, pager, select, table, tabs } from "../ui/parts.js";
import { luwAddress } from "../ui/postings.js";
import { activate, unsubscribe } from "../ui/remedies.js";

async function load({ parts: [name], query }) {
  const [dataSource, stations] = await Promise.all([get(path`/source/datasources/${name}`), get("/queue/status")]);
  const queues = stations.filter((station) => station.station === "delta queue" && station.name === dataSource.name);
  const kind = query.get("luws") ?? (queues[0]?.mode === "direct" ? "direct" : "collective");
  const page = await get(path`/queue/datasources/${name}/${kind}-luws`, { page: query.get("page") });
  return { dataSource, subscribers: queues.filter((station) => station.subscriber), kind, page };
}

function activation({ name, active }, subscribers) {
  async function deactivate() {
    const consequence = html`<p>Postings then send no images through it, and what they would have sent is not kept.
      ${subscribers.length ? `After it is activated again, these need a repair: ${subscribers.map((each) => each.subscriber).join(", ")}.` : "It has no subscribers."}</p>`;
    if (await confirmed(`Deactivate ${name}?`, consequence, "Deactivate")) {
      await activate(name, false);
    }
  }
  return active
    ? action("Deactivate", deactivate, "danger")
    : action("Activate", () => activate(name, true), "primary");
}

function fields({ name, key, fields: all, pool }) {
  async function hide(field) {
    const { usedBy } = await get("/warehouse/lineage", { name: `${name}.${field}` });
    const consequence = html`<p>New images no longer have it, and DSOs that take all fields lose its column with its values.
      It is refused if a cube or a selection needs it.</p>
      ${table(
        [
          ["Filled from it", (each) => each.to.name],
          ["By", (each) => each.how],
        ],
        usedBy,
        html`<p>No target has it.</p>`,
      )}`;
    if (await confirmed(`Hide ${field}?`, consequence, "Hide")) {
      await remove(path`/warehouse/datasources/${name}/fields/${field}`);
      return `${field} is hidden.`;
    }
  }
  async function add({ field }) {
    await post(path`/warehouse/datasources/${name}/fields`, {}, { name: field });
    return `${field} is added. Rows that are loaded already get its value with a repair.`;
  }
  return card(
    "Fields",
    table(
      [
        [
          "Field",
          (field) =>
            html`${link(href(path`/search/field/${`${name}.${field.name}`}`), field.name)} ${key.includes(field.name) ? badge("key") : ""}`,
        ],
        ["Text", (field) => field.text],
        ["Type", (field) => `${field.type} ${field.length}${field.decimals ? `,${field.decimals}` : ""}`],
        ["Adds up", (field) => (field.additive ? (field.unit ? `in ${field.unit}` : "yes") : "")],
        ["", (field) => (key.includes(field.name) ? "" : action("Hide", () => hide(field.name), "plain small")), "end"],
      ],
      all,
    ),
    pool.length
      ? html`<form class="row" @submit=${performing(add)}>
    ${select(
      html`<span class="hidden">Field from the pool</span>`,
      "field",
      pool.map((field) => [field.name, `${field.name} · ${field.text}`]),
    )}
    <button>Add</button>
  </form>`
      : "",
  );
}

function view({ dataSource, subscribers, kind, page }, { query }) {
  const { name, application } = dataSource;
  return html`
    ${heading(
      html`${name} ${badge(dataSource.active ? "active" : "inactive")}`,
      `${dataSource.description}. Version ${dataSource.version}.`,
      {
        within: link(href(path`/source/${application}`), `Application ${application}`),
        actions: [
          html`<a class="button" href=${href(path`/search/datasource/${name}`)}>Lineage</a>`,
          activation(dataSource, subscribers),
        ],
      },
    )}
    <div class="split">
      ${card(
        "Subscribers",
        table(
          [
            ["Subscriber", (each) => each.subscriber],
            ["Postings", (each) => count(each.postings), "number"],
            ["LUWs", (each) => count(each.luws), "number"],
            [
              "State",
              (each) =>
                each.failed
                  ? each.note
                  : badge(each.postings ? "waiting" : "up to date", each.postings ? "yellow" : "green"),
              "prose",
            ],
            [
              "",
              (each) =>
                each.subscriber === "warehouse"
                  ? ""
                  : action("Remove", () => unsubscribe(name, each.subscriber, each.postings), "plain small"),
              "end",
            ],
          ],
          subscribers,
          empty("No subscribers", "The first load or extract subscribes."),
        ),
      )}
      ${card(
        "LUWs",
        html`<div class="short">${table(
          [
            ["LUW", (luw) => link(luwAddress(name, luw.name), luw.name)],
            ["At", (luw) => time(luw.at)],
            ["Postings", (luw) => count(luw.postings), "number"],
          ],
          page.luws,
          empty(
            page.next ? "None among these records" : "No LUWs",
            kind === "direct" ? "In direct mode each posting makes one." : "The collective run makes them.",
          ),
        )}</div>
        ${pager(query, "page", page.next, ["Newest", "Older"])}`,
        tabs(
          "Kind of LUW",
          [
            ["collective", "Collected"],
            ["direct", "Direct"],
          ].map(([each, label]) => [varied({ luws: each, page: null }), label, each === kind]),
        ),
      )}
    </div>
    ${fields(dataSource)}`;
}

export default { title: ({ parts }) => parts[0], load, view };
