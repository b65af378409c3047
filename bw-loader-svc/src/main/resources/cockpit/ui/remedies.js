// The commands of the command line, as buttons. Every message names the command that mends it, so a page that shows
// a message offers that.

import { path, post, put, remove } from "../core/api.js";
import { counted } from "../core/format.js";
import { href } from "../core/view.js";
import { html } from "../lib/lit/lit-html.js";
import { action, confirmed } from "./actions.js";

const made = (requests, notes = []) =>
  [requests.length ? `${counted(requests.length, "request")} green.` : "Nothing was loaded.", ...notes].join("\n");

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

export const intervene = (run, how, step) =>
  post(path`/warehouse/chain-runs/${run}/${how}`, { step, by: "the cockpit" });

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
  const where = [...options.matchAll(/ --where ('(?:[^']|'\\'')*'|\S+)/g)].map(([, word]) =>
    word.replace(/^'(.*)'$/s, "$1").replaceAll("'\\''", "'"),
  );
  const label = `${{ repeat: "Repeat", repair: "Repair" }[kind] ?? "Load"} ${dataSource}`;
  const consequence = html`<p>Its targets take the rows as the source has them now, and lose those that it has not:
    ${where.join(" and ") || "all rows"}.</p>`;
  const isAgreed = async () => kind !== "repair" || (await confirmed(`${label}?`, consequence, "Repair"));
  return doing(label, async () => (await isAgreed()) && load(dataSource, { kind, source, where }));
}

const doing = (label, work) => action(label, work, "primary");
const leading = (label, address) => html`<a class="button" href=${address}>${label}</a>`;

const COMMANDS = [
  [/^collect (\w+)$/, (application) => doing("Collect", () => collect(application))],
  [/^load (\w+)((?: --source [\w-]+| --repeat| --repair| --where (?:'(?:[^']|'\\'')*'|[^\s']+))*)$/, loading],
  [/^dtp run (\w+)$/, (dtp) => doing(`Run ${dtp}`, async () => made(await post(path`/warehouse/dtps/${dtp}/runs`)))],
  [/^changerun$/, () => doing("Start the change run", () => post("/warehouse/change-runs"))],
  [/^hub run (\w+)$/, (name) => doing(`Deliver ${name}`, () => post(path`/warehouse/destinations/${name}/runs`))],
  [
    /^v2 retry (\w+)$/,
    (application) => [
      leading("See the causes", href(path`/source/${application}`)),
      doing("Retry", () => retryV2(application)),
    ],
  ],
  [/^errors list(?: (\w+))?\.?$/, (dtp) => leading("Open the error stack", href("/errors", { dtp }))],
  [/^datasource activate (\w+)$/, (name) => doing(`Activate ${name}`, () => activate(name, true))],
  [
    /^subscribers remove (\w+) ([\w.-]+)$/,
    (name, subscriber) => action(`Remove ${subscriber}`, () => unsubscribe(name, subscriber), "danger"),
  ],
  [/^chain repair (\d+)$/, (run) => doing(`Repair run ${run}`, () => intervene(run, "repair"))],
  [/^chain approve (\d+) (\w+)$/, (run, step) => doing("Approve", () => intervene(run, "approve", step))],
];

/** Only the command with which a message ends counts: what stands before it may quote users' data. */
export function remedies(message) {
  const command = message.split("deltawerk ").slice(1).at(-1) ?? "";
  return COMMANDS.filter(([pattern]) => pattern.test(command)).map(([pattern, button]) =>
    button(...command.match(pattern).slice(1)),
  );
}
