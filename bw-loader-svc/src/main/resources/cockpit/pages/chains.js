import { get, path } from "../core/api.js";
import { capital, time, took } from "../core/format.js";
import { href } from "../core/view.js";
import { html } from "../lib/lit/lit-html.js";
import { badge, card, empty, heading, link, table, toneOf } from "../ui/parts.js";
import { startButton, startOf } from "../ui/starts.js";

const progress = ({ run, steps }) => html`<span class="dots">
  ${(run?.steps ?? steps.map((step) => ({ step, status: "planned" }))).map(({ step, status }) => html`<i class=${toneOf(status)} title=${`${step.name}: ${status}`}></i>`)}
</span>`;

const COLUMNS = [
  [
    "Chain",
    (chain) => html`${link(href(path`/chains/${chain.name}`), chain.name)}<br><small>${chain.description}</small>`,
    "prose",
  ],
  ["Last run", ({ run }) => (run ? badge(run.status) : html`<span class="muted">never</span>`)],
  ["Steps", progress, "extra"],
  ["Started", ({ run }) => (run ? html`${time(run.startedAt)}<br><small>by ${run.startedBy}</small>` : ""), "extra"],
  ["Took", ({ run }) => (run ? took(run) : ""), "number extra"],
  [
    "Starts",
    (chain) => html`${startOf(chain)}<br><small>${chain.dueAt ? `next at ${time(chain.dueAt)}` : ""}</small>`,
    "extra",
  ],
  ["", (chain) => startButton(chain, "Start", "small"), "end"],
];

const view = (chains) => html`
  ${heading("Process chains", "What runs the warehouse unattended.")}
  ${[...Map.groupBy(chains, (chain) => chain.group)].map(([group, all]) => card(capital(group || "chains"), table(COLUMNS, all)))}
  ${chains.length ? "" : card("", empty("The model has no chains", html`Add a section <code>chains</code> to it, and apply it.`))}`;

export default { title: () => "Process chains", load: () => get("/warehouse/chains"), view, every: 2000 };
