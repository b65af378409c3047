// The commands of the command line, as buttons. Every message names the command that mends it, so a page that shows
// a message offers that.

import { path, post, put, remove } from "../core/api.js";
import { counted } from "../core/format.js";
import { href } from "../core/view.js";
import { html } from "../lib/lit/lit-html.js";
import { action, confirmed } from "./actions.js";

const made = (requests, notes = []) => [requests.length ? `${counted(requests.length, "request")} green.` : "Nothing was loaded.", ...notes].join("\n");

export async function collect(application) {
  const run = await post(path`/queue/applications/${application}/collective-runs`);
  return [`${counted(run.postings, "posting")} collected.`, ...run.notes].join("\n");
}

export async function load(dataSource, order = {}) {
  const result = await post(path`/warehouse/datasources/${dataSource}/loads`, {}, order);
  return made(result.requests, result.notes);
}

export const retryErrors = async (dtp) => made(await post("/warehouse/errors/retries", { dtp }));

export async function retryV2(application) {
  const retry = await post(path`/source/applications/${application}/failed-updates/retry`);
  return `${counted(retry.retried, "update")} tried again, ${retry.stillFailed.length} still failing.`;
}

export const activate = (dataSource, active) => put(path`/source/datasources/${dataSource}/activation`, {}, { active });

export const intervene = (run, how, step) => post(path`/warehouse/chain-runs/${run}/${how}`, { step, by: "the cockpit" });

/** `waiting` is how many postings it has yet to fetch, where that is known. */
export async function unsubscribe(dataSource, subscriber, waiting) {
  const unread = waiting === undefined ? "the postings" : `the ${counted(waiting, "posting")}`;
  const consequence = html`<p>Its position in <strong>${dataSource}</strong> is forgotten, and ${unread} that it has not
    fetched are no longer kept for it. Its next request is an init.</p>`;
  if (await confirmed(`Remove the subscriber ${subscriber}?`, consequence, "Remove")) {
    await remove(path`/queue/datasources/${dataSource}/subscribers/${subscriber}`);
    return `${subscriber} is removed.`;
  }
}

function loading(dataSource, options) {
  const kind = options.replace(/ --where .*/s, "").match(/ --(repeat|repair)/)?.[1];
  const source = options.match(/^ --source ([\w-]+)/)?.[1];
  const where = [...options.matchAll(/ --where ('(?:[^']|'\\'')*'|\S+)/g)].map(([, word]) => word.replace(/^'(.*)'$/s, "$1").replaceAll("'\\''", "'"));
  const label = { repeat: "Repeat the delta", repair: "Repair" }[kind] ?? "Load";
  return action(label, () => load(dataSource, { kind, source, where }), "primary");
}

const doing = (label, work) => action(label, work, "primary");
const leading = (label, address) => html`<a class="button" href=${address}>${label}</a>`;

const COMMANDS = [
  [/deltawerk collect (\w+)/g, (application) => doing("Collect", () => collect(application))],
  [/deltawerk load (\w+)((?: --source [\w-]+| --repeat| --repair| --where (?:'(?:[^']|'\\'')*'|\S+))*)(?=$|[.,']?\s(?!--)|[.']$)/g, loading],
  [/deltawerk dtp run (\w+)/g, (dtp) => doing("Run the DTP", async () => made(await post(path`/warehouse/dtps/${dtp}/runs`)))],
  [/deltawerk changerun/g, () => doing("Start the change run", () => post("/warehouse/change-runs"))],
  [/deltawerk hub run (\w+)/g, (name) => doing("Deliver", () => post(path`/warehouse/destinations/${name}/runs`))],
  [/deltawerk v2 list (\w+)/g, (application) => leading("See the causes", href(path`/source/${application}`))],
  [/deltawerk v2 retry (\w+)/g, (application) => doing("Retry", () => retryV2(application))],
  [/deltawerk errors list(?: (\w+))?/g, (dtp) => leading("Open the error stack", href("/errors", { dtp }))],
  [/deltawerk datasource activate (\w+)/g, (name) => doing("Activate", () => activate(name, true))],
  [/deltawerk subscribers remove (\w+) ([\w.-]*\w)/g, (name, subscriber) => action("Remove the subscriber", () => unsubscribe(name, subscriber), "danger")],
  [/deltawerk chain repair (\d+)$/g, (run) => doing("Repair the run", () => intervene(run, "repair"))],
  [/deltawerk chain approve (\d+) (\w+)$/g, (run, step) => doing("Approve", () => intervene(run, "approve", step))],
];

/** A button for each command that the message names. */
export function remedies(message) {
  return COMMANDS.flatMap(([pattern, button]) => {
    const found = [...(message ?? "").matchAll(pattern)].at(-1);
    return found ? [button(...found.slice(1))] : [];
  });
}
