import { get, post, remove } from "../core/api.js";
import { count, time } from "../core/format.js";
import { go, href } from "../core/view.js";
import { html } from "../lib/lit/lit-html.js";
import { action, performing } from "../ui/actions.js";
import { chart } from "../ui/chart.js";
import { MODES } from "../ui/modes.js";
import { badge, card, empty, heading, link, notice, table } from "../ui/parts.js";

const ADDRESS = "/warehouse/load-tests";
const NUMBERS = [
  ["postings", "Postings", 5000],
  ["items", "Items per document", 4],
  ["clients", "Clients", 16],
  ["seconds", "Seconds in real time", 3],
];

async function start(values) {
  const numbers = Object.fromEntries(NUMBERS.map(([name]) => [name, Number(values[name])]));
  await post(
    ADDRESS,
    {},
    {
      ...numbers,
      modes: Object.keys(MODES).filter((mode) => values[mode]),
      rate: values.rate ? Number(values.rate) : null,
    },
  );
  go(href("/load-tests"));
}

const form = () => html`<form class="stack" @submit=${performing(start)}>
  <div class="row fields">
    ${NUMBERS.map(([name, label, usual]) => html`<label class="narrow">${label} <input name=${name} type="number" min="1" value=${usual} required></label>`)}
    <label class="narrow">Postings per second <input name="rate" type="number" min="1" placeholder="no limit"></label>
  </div>
  <div class="row">
    ${Object.entries(MODES).map(([mode, { label }]) => html`<label class="check"><input type="checkbox" name=${mode} checked>${label}</label>`)}
    <button class="primary">Start the load test</button>
  </div>
</form>`;

function results({ startedAt, order, figures, depths }) {
  const bars = (title, wanted) => {
    const some = figures.filter(wanted);
    return card(
      title,
      chart(title, {
        kind: "bar",
        horizontal: true,
        labels: some.map((figure) => figure.name),
        unit: some[0]?.unit,
        series: order.modes.map((mode) => ({
          name: MODES[mode].label,
          data: some.map((figure) => figure.values[mode] ?? null),
        })),
      }),
    );
  };
  const depth = depths.map(({ mode, seconds, postings }) => ({
    name: MODES[mode].label,
    data: seconds.map((second, index) => [second, postings[index]]),
  }));
  return html`
    <div class="split">
      ${bars("Postings per second, more is better", (figure) => figure.unit === "postings/s" && !figure.name.startsWith("Real"))}
      ${bars("Latency in ms, less is better", (figure) => / p(50|99)$/.test(figure.name))}
    </div>
    ${card("Postings in the deepest queue", chart("Queue depth over time", { kind: "line", series: depth }))}
    ${card(
      html`All figures <small>${time(startedAt)}, checked against the source</small>`,
      table(
        [
          ["Measure", (figure) => figure.name],
          ["Unit", (figure) => html`<span class="muted">${figure.unit}</span>`],
          ...order.modes.map((mode) => [
            MODES[mode].label,
            (figure) => (mode in figure.values ? count(figure.values[mode]) : ""),
            "number",
          ]),
        ],
        figures,
      ),
    )}`;
}

function view(tests, { query }) {
  const running = tests.find((test) => test.doing);
  const ended = tests.filter((test) => !test.doing);
  const chosen = ended.find((test) => test.startedAt === query.get("at")) ?? ended[0];
  return html`
    ${heading("Load tests", "What each update mode costs here. A test has an application and targets of its own, and competes with your loads.")}
    ${
      running
        ? notice(
            "yellow",
            html`<strong aria-busy="true">Running</strong><br>${running.doing}`,
            action("Stop", () => remove(ADDRESS)),
          )
        : card("", form())
    }
    ${chosen?.failure ? notice("red", `The test of ${time(chosen.startedAt)} has no figures. ${chosen.failure}`) : ""}
    ${chosen && !chosen.failure ? results(chosen) : ""}
    ${chosen ? "" : card("", empty("No results yet", "A test of all three modes takes about a minute."))}
    ${
      ended.length > 1
        ? card(
            "All tests",
            table(
              [
                ["Started", (test) => link(href("/load-tests", { at: test.startedAt }), time(test.startedAt))],
                ["Result", (test) => (test.failure ? badge("failed", "red") : badge("measured", "green"))],
                ["Modes", (test) => test.order.modes.join(", ")],
                ...NUMBERS.map(([name, label]) => [label, (test) => count(test.order[name]), "number"]),
              ],
              ended,
            ),
          )
        : ""
    }`;
}

export default { title: () => "Load tests", load: () => get(ADDRESS), view, every: 2000 };
