import { get, path, put, Refusal, remove } from "../core/api.js";
import { clock, time, took } from "../core/format.js";
import { href, varied } from "../core/view.js";
import { html } from "../lib/lit/lit-html.js";
import { action, confirmed } from "../ui/actions.js";
import { graph, wrappable } from "../ui/graph.js";
import { badge, card, empty, facts, heading, link, notice, pager, table, toneOf } from "../ui/parts.js";
import { intervene } from "../ui/remedies.js";
import { startButton, startOf } from "../ui/starts.js";

const RUNS_PER_PAGE = 8;
const LINES_PER_PAGE = 200;

/** What a step allows, by its status. */
const INTERVENTIONS = {
  planned: ["skip"],
  waiting: ["skip", "green"],
  green: ["repeat"],
  skipped: ["repeat"],
  red: ["repair", "repeat", "skip", "green"],
  unknown: ["repair", "green", "skip"],
};
const LABELS = {
  repair: "Repair",
  repeat: "Repeat from here",
  skip: "Skip",
  green: "Set to green",
  approve: "Approve",
  reject: "Reject",
};

async function load({ parts: [name], query }) {
  const [chain, runs, asked] = await Promise.all([
    get(path`/warehouse/chains/${name}`),
    get(path`/warehouse/chains/${name}/runs`, { before: query.get("before"), limit: RUNS_PER_PAGE + 1 }),
    query.has("run") ? get(path`/warehouse/chain-runs/${query.get("run")}`) : null,
  ]);
  if (asked && asked.chain !== chain.name) {
    throw new Refusal(`Cannot show run ${asked.id} here: it is of the chain ${asked.chain}.`);
  }
  const run = asked ?? chain.run;
  const log = run ? await get(`/warehouse/chain-runs/${run.id}/log`, { after: query.get("after") }) : [];
  return { chain, runs, run, log };
}

function drawing(steps, chosen) {
  const statusOf = (name) => steps.find(({ step }) => step.name === name).status;
  const nodes = steps.map((each) => ({
    id: each.step.name,
    content: html`<a class="node step ${toneOf(each.status)} ${each.status}" href=${varied({ step: each.step.name })} aria-current=${each === chosen}>
      <small>${each.step.after.length > 1 ? html`<b>${each.step.join.toUpperCase()}</b> · ` : ""}${each.step.kind}</small>
      <strong>${wrappable(each.step.name)}</strong><small>${each.status}${took(each) ? ` · ${took(each)}` : ""}</small>
    </a>`,
  }));
  const edges = steps.flatMap(({ step }) =>
    step.after.map((from) => ({
      from: from.step,
      to: step.name,
      label: from.on === "success" ? "" : from.on,
      tone: statusOf(step.name) === "unreached" ? "unused" : from.on === "error" ? "red" : "",
    })),
  );
  return graph("down", nodes, edges);
}

/** The step and all that follow it. Steps come after those that they follow. */
function fromHere(steps, first) {
  const reached = [first];
  for (const { step } of steps) {
    if (step.after.some((from) => reached.some(({ name }) => name === from.step))) {
      reached.push(step);
    }
  }
  return reached;
}

function stepCard(run, each) {
  const { step, status, message, subchain } = each;
  const isApproval = step.kind === "approval" && status === "waiting";
  const possible = (isApproval ? ["approve", "reject"] : (INTERVENTIONS[status] ?? [])).filter(
    (how) => run && !(step.kind === "decide" && ["skip", "green"].includes(how)),
  );
  const button = (how) =>
    action(
      LABELS[how],
      async () => {
        const commands =
          how === "repeat"
            ? fromHere(run.steps, step).filter((later) => ["command", "chain"].includes(later.kind))
            : how === "repair" && status === "unknown"
              ? [step]
              : [];
        const consequence = html`<p>These may have done their work already.</p>${commands.map((later) => html`<pre>${later.name}: ${later.detail}</pre>`)}`;
        if (
          commands.length === 0 ||
          (await confirmed("Run commands and subchains again?", consequence, "Run them again"))
        ) {
          await intervene(run.id, how, step.name);
        }
      },
      ["repair", "approve"].includes(how) ? "primary" : "",
    );
  return card(
    html`${step.name} ${badge(status)}`,
    html`
    <pre>${step.kind}: ${step.detail}</pre>
    ${message ? notice(toneOf(status), message) : ""}
    ${
      each.startedAt
        ? facts([
            ["Started", time(each.startedAt)],
            ["Took", took(each)],
            ["Attempts", each.attempts],
            ["Subchain", subchain && link(href(path`/chains/${step.detail}`, { run: subchain }), `Run ${subchain}`)],
          ])
        : ""
    }
    ${possible.length ? html`<div class="row">${possible.map(button)}</div>` : ""}`,
  );
}

function runActions(run, steps) {
  async function cancel() {
    const active = steps.filter(({ status }) => ["running", "waiting"].includes(status)).map(({ step }) => step.name);
    const consequence = html`<p>The run ends red, with its subchains${active.length ? `, at ${active.join(", ")}` : ""}. System commands are ended.
      A request that has begun goes on to its end. You can repair the run later.</p>`;
    if (await confirmed(`Cancel run ${run.id}?`, consequence, "Cancel the run")) {
      await intervene(run.id, "cancel");
    }
  }
  const isRepairable = run.status === "red" && !steps.some(({ status }) => status === "unknown");
  return [
    run.endedAt ? "" : action("Cancel the run", cancel, "danger"),
    isRepairable ? action("Repair the run", () => intervene(run.id, "repair"), "primary") : "",
  ];
}

function view({ chain, runs, run, log }, { query }) {
  const steps = run?.steps ?? chain.steps.map((step) => ({ step, status: "planned" }));
  const having = (tone) => steps.find(({ status }) => toneOf(status) === tone);
  const chosen =
    steps.find(({ step }) => step.name === query.get("step")) ?? having("red") ?? having("yellow") ?? steps[0];
  const pause = path`/warehouse/chains/${chain.name}/pause`;
  const isScheduled = chain.cron || chain.events.length > 0;
  return html`
    ${heading(
      chain.name,
      `${chain.description ? `${chain.description}. ` : ""}Starts ${chain.cron ? "at " : ""}${startOf(chain)}${chain.dueAt ? `, next at ${time(chain.dueAt)}` : ""}.`,
      {
        within: link("#/chains", "Process chains"),
        actions: [
          isScheduled
            ? action(chain.paused ? "Resume the schedule" : "Pause the schedule", () =>
                chain.paused ? remove(pause) : put(pause),
              )
            : "",
          startButton(chain, "Start serially", "", true),
          startButton(chain, "Start", "primary"),
        ],
      },
    )}
    <div class="split">
      ${card(run ? html`Run ${run.id} ${badge(run.status)} <small>by ${run.startedBy}</small>` : "Not run yet", drawing(steps, chosen), run ? runActions(run, steps) : "")}
      <div class="stack">
        ${stepCard(run, chosen)}
        ${card(
          "Log",
          log.length
            ? html`
          <div class="log" tabindex="0" role="log" aria-label="Log"><ol>
            ${log.map((line) => html`<li class=${line.step === chosen.step.name ? "chosen" : ""}><time>${clock(line.at)}</time><b>${line.step}</b><span>${line.text}</span></li>`)}
          </ol></div>${pager(query, "after", log.length === LINES_PER_PAGE ? log.at(-1).id : null)}`
            : empty("Nothing has happened yet"),
        )}
      </div>
    </div>
    ${
      runs.length
        ? card(
            "Runs",
            html`${table(
              [
                ["Run", (each) => link(varied({ run: each.id, step: null, after: null }), each.id)],
                ["Status", (each) => badge(each.status)],
                ["Started", (each) => time(each.startedAt)],
                ["By", (each) => each.startedBy],
                ["Took", took, "number"],
              ],
              runs.slice(0, RUNS_PER_PAGE),
            )}${pager(query, "before", runs.length > RUNS_PER_PAGE ? runs[RUNS_PER_PAGE - 1].id : null, ["Newest", "Older"])}`,
          )
        : ""
    }`;
}

export default { title: ({ parts }) => parts[0], load, view, every: 1000 };
