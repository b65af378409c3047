import { get, path, post, Refusal, remove, send } from "../core/api.js";
import { amount, condition, count, time } from "../core/format.js";
import { go, href, redraw, varied } from "../core/view.js";
import { html } from "../lib/lit/lit-html.js";
import { action } from "../ui/actions.js";
import { icon } from "../ui/icons.js";
import { card, empty, heading, link, notice, pager, select, submitted, table } from "../ui/parts.js";
import { figureOf, isPeriod, picture } from "../ui/picture.js";

const PER_PAGE = 100;

const changed = (changes) => varied({ skip: null, unit: null, ...changes });
const holdsSums = (subject) => ["cube", "MultiProvider"].includes(subject.kind);

function orderOf(subject, query) {
  const usual = (name, fields) => (query.has(name) || !holdsSums(subject) ? query.getAll(name) : fields.slice(0, 1));
  return {
    by: usual("by", [
      ...subject.characteristics.filter((field) => isPeriod(field) && field !== query.get("columns")),
      ...subject.characteristics,
    ]),
    sum: usual("sum", subject.keyFigures),
    where: query.getAll("where"),
    variables: query.getAll("variable"),
    columns: query.get("columns"),
  };
}

/** The controls show at once, and the result when it comes. A query that nobody waits for any more is cancelled. */
function ask(subject, order, skip, state) {
  const address = path`/warehouse/queries/${subject.name}/pages`;
  const answer = { isPending: true };
  const id = `cockpit-${Math.random().toString(36).slice(2)}`;
  let isRunning = false;
  let isLeft = false;
  async function run(parameters, asked) {
    isRunning = true;
    return await post(address, parameters, { ...asked, id }).finally(() => {
      isRunning = false;
    });
  }
  async function both() {
    Object.assign(answer, { page: await run({ skip, limit: PER_PAGE }, order), isPending: false });
    redraw();
    if (!isLeft && order.by.length > 0 && subject.keyFigures.length > 0 && !subject.kind.startsWith("query")) {
      answer.totals = await run(
        { limit: PER_PAGE },
        { ...order, by: [], sum: order.sum.length ? order.sum : subject.keyFigures },
      ).catch(() => null);
    }
  }
  const patience = setTimeout(() => Object.assign(answer, { isSlow: true }), 1000);
  state.leave = () => {
    isLeft = true;
    clearTimeout(patience);
    if (isRunning && answer.isSlow) {
      remove(path`/warehouse/running-queries/${id}`).catch(() => "It has just ended.");
    }
  };
  both()
    .catch((problem) => Object.assign(answer, { problem, isPending: false }))
    .finally(redraw);
  return answer;
}

async function load({ parts: [name], query, state }) {
  const all = await get("/warehouse/queries");
  const subject = all.find((each) => each.name === name);
  if (!subject) {
    throw new Refusal(`Cannot find the provider or query '${name}'. Choose one under Analysis.`);
  }
  const order = orderOf(subject, query);
  const provider = all.find((each) => subject.kind === `query of ${each.name}`) ?? subject;
  state.answer ??= ask(subject, order, Number(query.get("skip")) || 0, state);
  return {
    subject,
    provider,
    order,
    answer: state.answer,
    rows: order.by.length || provider === subject ? order.by : subject.characteristics,
  };
}

async function download({ subject, order }) {
  const workbook = await (await send("POST", path`/warehouse/queries/${subject.name}/workbooks`, {}, order)).blob();
  const anchor = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(workbook),
    download: `${subject.name}.xlsx`,
  });
  anchor.click();
  URL.revokeObjectURL(anchor.href);
}

const chip = (text, without) =>
  html`<span class="chip">${text}<a href=${without} aria-label=${`Remove ${text}`}>${icon("close")}</a></span>`;

function controls({ subject, provider, order, rows }) {
  const labelled = (field) => [field, provider.texts[field] ? `${field} · ${provider.texts[field]}` : field];
  const free = provider.characteristics.filter((field) => !rows.includes(field));
  const figures = order.sum.length ? order.sum : subject.keyFigures;
  const toggled = (field) =>
    figures.includes(field)
      ? figures.filter((each) => each !== field)
      : subject.keyFigures.filter((each) => each === field || figures.includes(each));
  const variable = (spelled) => {
    const [name] = spelled.split("=");
    const value = (order.variables.find((each) => each.startsWith(`${name}=`)) ?? spelled).slice(name.length + 1);
    return html`<label>${name} <input name=${name} .value=${value}></label>`;
  };
  return card(
    "",
    html`
    <div class="row fields">
      ${select("Add to the rows", "by", [["", "Choose"], ...free.map(labelled)], "", (field) => go(changed({ by: [...rows, field], columns: field === order.columns ? null : order.columns })))}
      ${select("In the columns", "columns", [["", "Nothing"], ...free.map(labelled)], order.columns ?? "", (columns) => go(changed({ columns })))}
      <form class="row fields" @submit=${submitted(({ filter }, event) => {
        event.target.reset();
        go(changed({ where: [...order.where, filter] }));
      })}>
        <label>Filter <input name="filter" placeholder="FIELD=A,B or FIELD=A..B" required autocomplete="off"></label><button>Apply</button>
      </form>
      ${
        subject.variables.length
          ? html`<form class="row fields" @submit=${submitted((values) =>
              go(
                changed({
                  variable: Object.entries(values)
                    .filter(([, value]) => value)
                    .map((pair) => pair.join("=")),
                }),
              ),
            )}>
        ${subject.variables.map(variable)}<button>Set</button>
      </form>`
          : ""
      }
    </div>
    <dl class="chips">
      ${rows.length ? html`<dt>Rows</dt><dd>${rows.map((field) => (rows.length > 1 || !holdsSums(provider) ? chip(field, changed({ by: rows.filter((each) => each !== field) })) : html`<span class="chip">${field}</span>`))}</dd>` : ""}
      ${order.where.length ? html`<dt>Filters</dt><dd>${order.where.map((each) => chip(each, changed({ where: order.where.filter((other) => other !== each) })))}</dd>` : ""}
      ${
        rows.length && subject.keyFigures.length
          ? html`<dt>Key figures</dt><dd>${subject.keyFigures.map(
              (field) => html`
        <a class="chip toggle" href=${changed({ sum: toggled(field) })} aria-current=${figures.includes(field)} title=${provider.texts[field] ?? ""}>${field}</a>`,
            )}</dd>`
          : ""
      }
    </dl>`,
  );
}

function pivot({ provider, order, rows, answer: { page, totals } }) {
  const position = (name) => page.columns.findIndex((column) => column.name === name);
  const narrowed = order.where
    .filter((each) => !/,|\.\./.test(each.replace(/\\./g, "")))
    .map((each) => each.split("=")[0]);
  const next = provider.characteristics.find(
    (field) => position(field) < 0 && !narrowed.includes(field) && field !== order.columns,
  );
  /** Keeps the row's values up to this one as filters, and shows what lies within them. */
  function drill(row, field) {
    const kept = rows.slice(0, rows.indexOf(field) + 1);
    const rest = rows.slice(kept.length);
    return changed({
      where: [...order.where, ...kept.map((each) => condition(each, row[position(each)]))],
      by: rest.length ? rest : [next],
    });
  }
  const columns = page.columns.map(({ name, type }, index) => [
    name.includes("/")
      ? html`${name.slice(name.indexOf("/") + 1)}<br><small>${figureOf(name)}</small>`
      : html`${name}<br><small>${provider.texts[name] ?? ""}</small>`,
    (row) => {
      if (row.isTotal || type === "number") {
        return type === "number" ? amount(row[index]) : row[index];
      }
      const canDrill = rows.includes(name) && (next || name !== rows.at(-1));
      return canDrill
        ? html`<a href=${drill(row, name)} title="Drill down">${row[index] || "(empty)"}</a>`
        : row[index];
    },
    type === "number" ? "number" : "",
  ]);
  const footer = (totals?.more ? [] : (totals?.rows ?? [])).map((row) =>
    Object.assign(
      page.columns.map(
        ({ name }, index) =>
          row[totals.columns.findIndex((column) => column.name === name)] ?? (index === 0 ? "Total" : ""),
      ),
      { isTotal: true },
    ),
  );
  return table(
    columns,
    page.rows,
    empty("No rows", order.where.length ? "Nothing meets the filters." : "Nothing is loaded yet."),
    footer,
  );
}

function result(data, query) {
  const { page, problem } = data.answer;
  if (!page) {
    return problem ? notice("red", problem.message) : card("", html`<div class="empty" aria-busy="true">Reading</div>`);
  }
  const skip = Number(query.get("skip")) || 0;
  const loaded = Object.values(page.provenance.loaded).sort().at(0);
  return html`
    ${data.rows.length && page.rows.length ? picture(data, query) : ""}
    ${card(
      "",
      html`${pivot(data)}
      ${page.rows.length ? html`<p class="muted">Rows ${count(skip + 1)} to ${count(skip + page.rows.length)}, from the ${page.provenance.used}.${loaded ? ` Loaded at ${time(loaded)}.` : ""}</p>` : ""}
      ${pager(query, "skip", page.more ? skip + PER_PAGE : null)}`,
    )}`;
}

const view = (data, { query }) => html`
  ${heading(
    data.subject.name,
    data.rows.length ? "Click a value in the rows to drill down." : "Its rows. Add a field to the rows to sum them.",
    {
      within: link("#/analysis", "Analysis"),
      actions: [
        query.size ? html`<a class="button" href=${href(path`/analysis/${data.subject.name}`)}>Start over</a>` : "",
        action("Export to Excel", () => download(data)),
      ],
    },
  )}
  ${controls(data)}${result(data, query)}`;

export default { title: ({ parts }) => parts[0], load, view };
