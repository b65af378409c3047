import { get, path, post, Refusal } from "../core/api.js";
import { go, href, redraw } from "../core/view.js";
import { live } from "../lib/lit/directives/live.js";
import { html } from "../lib/lit/lit-html.js";
import { action, confirmed, performing } from "../ui/actions.js";
import { icon } from "../ui/icons.js";
import { journey } from "../ui/journey.js";
import { MODES, modeSwitch } from "../ui/modes.js";
import { card, empty, heading, notes, table } from "../ui/parts.js";
import { collect, load as loadDelta } from "../ui/remedies.js";

const SALES = "11";
const ITEMS = "2LIS_11_VAITM";
/** Its own range of numbers, so that it changes nobody's orders by accident. */
const OWN = /^99\d{8}$/;
const FIELDS = [
  ["MATNR", "Material", "text"],
  ["KWMENG", "Quantity", "decimal"],
  ["NETWR", "Net value, EUR", "decimal"],
];
const SAMPLE = [
  { POSNR: "000010", MATNR: "BIKE-01", KWMENG: "2", NETWR: "1800.00" },
  { POSNR: "000020", MATNR: "HELMET", KWMENG: "2", NETWR: "119.90" },
];

async function itemsOf(order) {
  const { columns, rows } = await get(path`/source/datasources/${ITEMS}/rows`, { where: `VBELN=${order}` });
  const value = (row, field) => row[columns.findIndex((column) => column.name === field)];
  return rows.map((row) => ({
    POSNR: value(row, "POSNR"),
    MATNR: value(row, "MATNR"),
    KWMENG: String(value(row, "KWMENG")),
    NETWR: value(row, "NETWR").toFixed(2),
  }));
}

async function load({ query, state }) {
  const order = OWN.test(query.get("order")) ? query.get("order") : null;
  const [application, stored, trace] = await Promise.all([
    get(path`/source/applications/${SALES}`),
    order ? itemsOf(order) : [],
    order && get(path`/warehouse/traces/${SALES}`, { document: order }),
  ]);
  state.items ??= structuredClone(stored.length ? stored : SAMPLE);
  return { application, order, stored, trace, items: state.items };
}

async function unusedNumber() {
  const order = `99${String(Math.floor(Math.random() * 1e8)).padStart(8, "0")}`;
  return (await itemsOf(order)).length ? unusedNumber() : order;
}

const send = (posting) => post(path`/source/applications/${SALES}/postings`, {}, posting);

async function save({ order, stored, items }) {
  if (items.length === 0) {
    throw new Refusal("Cannot post an order without items. Add one, or delete the order.");
  }
  const number = order ?? (await unusedNumber());
  const header = stored.length
    ? {}
    : { AUART: "OR", VKORG: "1000", KUNNR: "77", ERDAT: new Date().toLocaleDateString("sv-SE"), WAERK: "EUR" };
  const gone = stored
    .filter((each) => !items.some((item) => item.POSNR === each.POSNR))
    .map(({ POSNR }) => ({ POSNR, delete: true }));
  const { images } = await send({
    VBAK: { VBELN: number, ...header },
    VBAP: [...items.map((item) => ({ ...item, WERKS: "1000", VRKME: "EA" })), ...gone],
  });
  go(href("/playground", { order: number }));
  return images ? `Order ${number} is posted.` : "Nothing has changed, so no image was sent.";
}

async function discard({ order, stored }) {
  const columns = [["Item", (item) => item.POSNR], ...FIELDS.map(([field, label]) => [label, (item) => item[field]])];
  if (
    await confirmed(
      `Delete order ${order}?`,
      html`<p>These items are deleted, and each sends a reverse image.</p>${table(columns, stored)}`,
      "Delete",
    )
  ) {
    await send({ VBAK: { VBELN: order }, delete: true });
    return `Order ${order} is deleted.`;
  }
}

function editor(data) {
  const { order, stored, items } = data;
  const changing = (change) => (event) => {
    change(event);
    redraw();
  };
  const input = (
    item,
    [field, label, mode],
  ) => html`<input aria-label=${`${label} of item ${Number(item.POSNR)}`} inputmode=${mode} required
    .value=${live(item[field])} @input=${(event) => Object.assign(item, { [field]: event.target.value })}>`;
  const add = () => {
    const last = Math.max(0, ...[...items, ...stored].map((item) => Number(item.POSNR)));
    items.push({ POSNR: String(last + 10).padStart(6, "0"), MATNR: "BELL", KWMENG: "1", NETWR: "9.50" });
  };
  return card(
    stored.length ? `1 · Change order ${order}` : "1 · Create an order",
    html`
    <form class="stack" @submit=${performing(() => save(data))}>
      <div class="items">
        <small>Item</small>${FIELDS.map(([, label]) => html`<small>${label}</small>`)}<span></span>
        ${items.map(
          (item, index) => html`
          <span>${Number(item.POSNR)}</span>${FIELDS.map((field) => input(item, field))}
          <button type="button" class="plain" aria-label=${`Remove item ${Number(item.POSNR)}`} @click=${changing(() => items.splice(index, 1))}>${icon("close")}</button>`,
        )}
      </div>
      <div class="row">
        <button class="primary">${stored.length ? "Post the change" : "Post the order"}</button>
        <button type="button" @click=${changing(add)}>Add an item</button>
        ${stored.length ? action("Delete the order", () => discard(data), "danger") : ""}
      </div>
    </form>`,
  );
}

function view(data) {
  const { application, order, trace } = data;
  const through = trace?.dataSources.find((each) => each.dataSource === ITEMS);
  const places = through?.postings.map((step) => step.waitsIn).filter(Boolean) ?? [];
  const isQueued = places.some((place) => place !== "delta queue");
  return html`
    ${heading("Playground", "Post a real sales order, and watch it travel. Its number begins with 99.", {
      actions: order ? html`<a class="button" href="#/playground">New order</a>` : "",
    })}
    <div class="split">
      ${editor(data)}
      ${card(
        "2 · Move it on",
        html`
        ${modeSwitch(application)}
        <p class="muted">${MODES[application.mode].about} The mode holds for all sales orders.</p>
        <div class="row">
          ${action("Run the collective run", () => collect(SALES), isQueued ? "primary" : "")}
          ${action("Load the warehouse", () => loadDelta(ITEMS), places.length && !isQueued ? "primary" : "")}
        </div>`,
      )}
    </div>
    ${notes(trace?.notes ?? [])}
    ${through ? journey(through) : card("", empty("Its way appears here", "Post the order, then move it on, one station at a time."))}`;
}

export default { title: () => "Playground", load, view, every: 1500 };
