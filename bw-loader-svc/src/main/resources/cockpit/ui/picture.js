// The chart of a query's page. One axis never mixes currencies or units.

import { go, varied } from "../core/view.js";
import { html } from "../lib/lit/lit-html.js";
import { chart } from "./chart.js";
import { card, select, tabs } from "./parts.js";

const MOST_TABS = 6;

export const isPeriod = (name) => /^CAL|^FISC|DAT$|\.(DAY|WEEK|MONTH|QUARTER|YEAR)$/.test(name);

/** With a characteristic in the columns, they are named FIGURE/value. */
export const figureOf = (column) => column.split("/")[0];

function choice(label, name, options, chosen) {
  if (options.length > MOST_TABS) {
    return select(html`<span class="hidden">${label}</span>`, name, options, chosen, (value) =>
      go(varied({ [name]: value })),
    );
  }
  return options.length > 1
    ? tabs(
        label,
        options.map((each) => [varied({ [name]: each }), each || "none", each === chosen]),
      )
    : "";
}

export function picture({ subject, order, rows, answer: { page } }, query) {
  const indexes = (wanted) => page.columns.flatMap((column, index) => (wanted(column) ? [index] : []));
  const figures = subject.keyFigures.filter((figure) => page.columns.some(({ name }) => figureOf(name) === figure));
  const figure = figures.includes(query.get("chart")) ? query.get("chart") : figures[0];
  if (!figure) {
    return "";
  }
  // A plain key figure adds up over the units of the others. Of a stock or a formula that is not known.
  const allUnits = Object.values(subject.units);
  const isOwnUnit = (name) =>
    figure in subject.units ? name === subject.units[figure] : !rows.includes(name) || allUnits.includes(name);
  const spelled = (positions) => (row) => positions.map((index) => row[index]).join(" · ");
  const byUnit = Map.groupBy(page.rows, spelled(indexes(({ name, type }) => type !== "number" && isOwnUnit(name))));
  const units = [...byUnit.keys()].sort();
  const unit = byUnit.has(query.get("unit"))
    ? query.get("unit")
    : units.toSorted((one, other) => byUnit.get(other).length - byUnit.get(one).length)[0];
  const groups = [
    ...Map.groupBy(byUnit.get(unit), spelled(indexes(({ name }) => rows.includes(name) && !isOwnUnit(name)))),
  ];
  const columns = indexes(({ name, type }) => type === "number" && figureOf(name) === figure);
  const nameOf = (index) => page.columns[index].name.replace(`${figure}/`, "");
  const value = (some, index) =>
    some.every((row) => row[index] === "") ? null : some.reduce((sum, row) => sum + Number(row[index]), 0);
  const content = isPeriod(order.columns ?? "")
    ? {
        kind: "line",
        labels: columns.map(nameOf),
        series: groups.map(([name, some]) => ({ name, data: columns.map((index) => value(some, index)) })),
      }
    : {
        kind: rows.length === 1 && isPeriod(rows[0]) && columns.length > 1 ? "line" : "bar",
        labels: groups.map(([label]) => label),
        series: columns.map((index) => ({ name: nameOf(index), data: groups.map(([, some]) => value(some, index)) })),
      };
  const title = `${figure}${unit ? ` in ${unit}` : ""}${page.more || query.has("skip") ? ", on this page" : ""}`;
  return card(title, chart(`${figure} by ${rows.join(", ")}`, { ...content, unit }), [
    choice("Key figure", "chart", figures, figure),
    choice("Unit", "unit", units, unit),
  ]);
}
