import { get, path } from "../core/api.js";
import { capital, count, duration, rate, secondsBetween } from "../core/format.js";
import { href, varied } from "../core/view.js";
import { html } from "../lib/lit/lit-html.js";
import { chart } from "../ui/chart.js";
import { graph, wrappable } from "../ui/graph.js";
import { icon } from "../ui/icons.js";
import { MODES } from "../ui/modes.js";
import { card, heading, link, notice, tabs } from "../ui/parts.js";
import { remedies } from "../ui/remedies.js";

const SAMPLES = 60;
const SAMPLES_PER_RATE = 4;
const OTHER = "other";

/** Each has a time, and how many postings had passed each station. They outlast a visit to another page. */
let samples = [];

const idOf = ({ station, name, subscriber }) => `${station}|${name}|${subscriber ?? ""}`;
const isTarget = ({ station }) => station === "DSO" || station === "cube";
const isWarehouse = (station) => station.station === "delta queue" && station.subscriber === "warehouse";
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

async function load() {
  const overview = await get("/warehouse/overview");
  const passed = new Map(overview.stations.map((station) => [idOf(station), station.passed]));
  const isRecent = ({ at }) => Math.abs(secondsBetween(at, overview.at)) < 2 * SAMPLES;
  samples = [...samples.filter(isRecent), { at: overview.at, passed }].slice(-SAMPLES);
  return overview;
}

function rateOf(station, at = samples.length - 1) {
  const [from, to] = [samples[Math.max(0, at - SAMPLES_PER_RATE)], samples[at]];
  const [before, after] = [from, to].map(({ passed }) => passed.get(idOf(station)));
  return after > before && before !== null ? (after - before) / Math.max(0.1, secondsBetween(from.at, to.at)) : 0;
}

/** The stations that have the same to say share an entry. */
function concerns({ stations, legs }) {
  const noteOf = (station) =>
    station.note ??
    (isWarehouse(station) && station.postings > 0 && legs.some((leg) => leg.dataSource === station.name)
      ? `Run: deltawerk load ${station.name}`
      : "");
  const pressing = stations.filter((station) => station.failed || noteOf(station).includes("deltawerk "));
  return [...Map.groupBy(pressing, noteOf)]
    .map(([note, all]) => ({ note, all, failed: all.some((station) => station.failed) }))
    .sort((one, other) => other.failed - one.failed);
}

function concern({ note, all, failed }) {
  const [{ station, name, postings }] = all;
  const places =
    all
      .slice(0, 3)
      .map((each) => `${capital(each.station)} ${each.name}`)
      .join(", ") + (all.length > 3 ? ` and ${all.length - 3} more` : "");
  const lead = note.startsWith("Run: ") && postings > 0 ? `${count(postings)} waiting. ` : "";
  return notice(failed ? "red" : "yellow", html`<strong>${places}</strong><br>${lead}${note}`, [
    station === "chain" && name !== "all" ? html`<a class="button" href=${href(path`/chains/${name}`)}>Open</a>` : "",
    remedies(note),
  ]);
}

function node(station, kind, name, address, { at }, more = "") {
  const perSecond = rateOf(station);
  const tone = station.failed
    ? "red"
    : station.note?.startsWith("Not loaded")
      ? "grey"
      : station.postings > 0 || (isTarget(station) && station.note)
        ? "yellow"
        : "green";
  const details = [
    perSecond ? rate(perSecond) : "",
    station.oldest ? `oldest ${duration(secondsBetween(station.oldest, at))}` : "",
    more,
  ];
  return {
    id: idOf(station),
    flows: perSecond > 0,
    content: html`<a class="node ${tone}" href=${address}>
      <small>${kind}</small><strong>${wrappable(name)}</strong>
      <span class="figure">${count(station.postings)} <small>waiting</small></span>
      <small>${details.filter(Boolean).join(" · ") || { green: "up to date", grey: "not loaded yet", yellow: "behind", red: "stuck" }[tone]}</small>
    </a>`,
  };
}

function flow(overview, application) {
  const nodes = new Map();
  const edges = new Map();
  const add = (to, ...from) => {
    nodes.set(to.id, to);
    for (const each of from.filter(Boolean)) {
      edges.set(`${each.id} ${to.id}`, {
        from: each.id,
        to: to.id,
        tone: (to.isTarget ? to : each).flows ? "flows" : "",
      });
    }
    return to;
  };
  const find = (kind, name) => overview.stations.find((each) => each.station === kind && each.name === name);
  const source = href(path`/source/${application}`);
  const outbox = find("outbox", application);
  const posting =
    outbox &&
    add(node(outbox, `Posting · ${MODES[outbox.mode].label}`, `Application ${application}`, source, overview));
  const queues = [
    ["extraction queue", "queued", "LBWQ"],
    ["update queue", "unserialized-v3", "SM13"],
  ]
    .map(([kind, mode, code]) => [find(kind, application), mode, code])
    .filter(([station, mode]) => station && (station.mode === mode || station.postings > 0))
    .map(([station, , code]) => add(node(station, code, capital(station.station), source, overview), posting));
  const targets = new Map();
  for (const leg of overview.legs.filter((each) => (each.application ?? OTHER) === application)) {
    const ofDataSource = overview.stations.filter(
      (each) => each.station === "delta queue" && each.name === leg.dataSource && leg.application,
    );
    const queue = ofDataSource.find(isWarehouse) ?? ofDataSource[0];
    const origin = queue
      ? add(
          node(
            queue,
            `Delta queue${leg.realtime ? " · real time" : ""}`,
            leg.dataSource,
            href(path`/source/datasources/${leg.dataSource}`),
            overview,
          ),
          ...(queues.length ? queues : [posting]),
        )
      : add({
          id: `${leg.dataSource}@${leg.source}`,
          content: html`<a class="node" href=${href("/requests", { name: leg.dataSource })}><small>PSA · ${leg.source ?? "source system"}</small><strong>${wrappable(leg.dataSource)}</strong></a>`,
        });
    const station = overview.stations.find((each) => isTarget(each) && each.name === leg.name);
    if (station) {
      const target = node(
        station,
        capital(station.station),
        leg.name,
        href("/requests", { name: leg.target }),
        overview,
        leg.lagSeconds ? `lag ${duration(leg.lagSeconds)}` : "",
      );
      targets.set(leg.name, add({ ...target, isTarget: true }, leg.input ? targets.get(leg.input) : origin));
    }
  }
  return graph("across", [...nodes.values()], [...edges.values()]);
}

const tile = (label, value, about, tone = "") =>
  html`<div class="tile ${tone}"><span>${label}</span><strong>${value}</strong><small>${about}</small></div>`;

function view(overview, { query }) {
  const { stations, legs } = overview;
  const applications = [...new Set(legs.map((leg) => leg.application ?? OTHER))];
  const chosen = applications.includes(query.get("application")) ? query.get("application") : applications[0];
  const all = concerns(overview);
  const failed = all.filter((each) => each.failed);
  const due = all.filter((each) => !each.failed);
  const failures = failed.length;
  const outboxes = stations.filter((station) => station.station === "outbox");
  const loaded = stations.filter(isWarehouse);
  const waiting = sum(
    stations
      .filter(
        (station) =>
          isWarehouse(station) ||
          ["outbox", "extraction queue", "update queue"].includes(station.station) ||
          (station.station === "V2 update" && station.mode === "unserialized-v3"),
      )
      .map((station) => station.postings),
  );
  const lag = Math.max(0, ...legs.map((leg) => leg.lagSeconds));
  const ago = ({ at }) => Math.round(10 * secondsBetween(overview.at, at)) / 10;
  const series = (name, of) => ({
    name,
    data: samples
      .map((sample, at) => [ago(sample), Math.round(10 * sum(of.map((station) => rateOf(station, at)))) / 10])
      .slice(1),
  });
  return html`
    ${heading("Data flow", "From posting to cube, as it is now.")}
    <div class="tiles">
      ${tile("Waiting", count(waiting), "postings before the warehouse")}
      ${tile("Lag", lag ? duration(lag) : legs.some((leg) => leg.lagSeconds === null) ? "unknown" : "none", "age of the oldest on its way")}
      ${tile("Posting rate", rate(sum(outboxes.map((station) => rateOf(station)))), `loading at ${rate(sum(loaded.map((station) => rateOf(station))))}`)}
      ${tile("Failures", count(failures), failures ? "need mending" : "nothing is stuck", failures ? "red" : "green")}
    </div>
    ${failures ? html`<div class="stack">${failed.map(concern)}</div>` : ""}
    ${
      chosen
        ? card(
            chosen === OTHER ? "Other sources" : `Application ${chosen}`,
            flow(overview, chosen),
            applications.length > 1
              ? tabs(
                  "Application",
                  applications.map((each) => [
                    varied({ application: each }),
                    each === OTHER ? "Other sources" : each,
                    each === chosen,
                  ]),
                )
              : "",
          )
        : ""
    }
    <div class="split">
      ${card(
        "Needs attention",
        due.length
          ? html`<div class="stack">${due.map(concern)}</div>`
          : html`<div class="empty fine">${icon("check")}<strong>Nothing ${failures ? "else " : ""}needs attention</strong><span>${link("#/reconcile", "Reconcile")} proves that the targets equal the source.</span></div>`,
      )}
      ${card(
        "Postings per second",
        chart("Postings per second, posted and loaded", {
          kind: "line",
          span: [-SAMPLES, 0],
          unit: "/s",
          series: [series("Posted", outboxes), series("Loaded", loaded)],
        }),
      )}
    </div>`;
}

export default { title: () => "Data flow", load, view, every: 1000 };
