import { get, path, put, remove } from "../core/api.js";
import { capital, count, counted, time, took } from "../core/format.js";
import { href, varied } from "../core/view.js";
import { html } from "../lib/lit/lit-html.js";
import { action, confirmed } from "../ui/actions.js";
import { MODES, modeSwitch } from "../ui/modes.js";
import { badge, card, empty, heading, link, notes, pager, table, tabs } from "../ui/parts.js";
import { dataSourceLink, postings } from "../ui/postings.js";
import { collect, retryV2 } from "../ui/remedies.js";

const QUEUES = {
  "V2 update": "Statistics",
  outbox: "On its way to Kafka",
  "extraction queue": "LBWQ",
  "update queue": "SM13",
};
const FAILURES_SHOWN = 20;

async function load({ parts: [application = "11"], query }) {
  const [stations, dataSources, setups, failed, queued] = await Promise.all([
    get("/queue/status"),
    get("/source/datasources"),
    get(path`/source/applications/${application}/setups`),
    get(path`/source/applications/${application}/failed-updates`, {
      after: query.get("after"),
      limit: FAILURES_SHOWN + 1,
    }),
    query.has("entries") ? get(path`/queue/applications/${application}/postings`) : null,
  ]);
  return { application: application.toUpperCase(), stations, dataSources, setups, failed, queued };
}

function entries({ entries: all, notes: remarks }, application) {
  const byDataSource = [...Map.groupBy(all.toReversed(), (entry) => entry.posting.dataSource)];
  return html`<div class="stack">
    ${notes(remarks)}
    ${byDataSource.map(
      ([name, some]) =>
        html`<div><h3>${name}</h3>${postings(
          some.map((entry) => entry.posting),
          application,
        )}</div>`,
    )}
    ${all.length ? "" : empty("Nothing waits for the collective run")}
  </div>`;
}

function setupRuns(application, setups) {
  const address = path`/source/applications/${application}/setups`;
  const columns = [
    ["DataSource", (setup) => setup.dataSource],
    ["For", (setup) => (setup.owner === "application" ? "any init" : setup.owner)],
    ["Selection", (setup) => setup.selection.selections.map((each) => each.join(" and ") || "all rows").join(", or ")],
    ["Lanes", (setup) => `${setup.filled.length} of ${setup.lanes}`, "number"],
    ["Rows", (setup) => count(setup.filled.reduce((rows, lane) => rows + lane.rows, 0)), "number"],
    ["Started", (setup) => time(setup.startedAt)],
    ["Took", (setup) => took(setup) || badge("not finished", "yellow")],
  ];
  const own = setups.filter((setup) => setup.owner === "application");
  const fill = async () =>
    `${counted((await put(address, {}, { selections: [[]] })).setups.length, "setup table")} filled.`;
  async function discard() {
    if (
      await confirmed(
        "Delete these setup tables?",
        html`<p>Documents and subscriptions stay.</p>${table(columns, own)}`,
        "Delete",
      )
    ) {
      return `${counted((await remove(address)).length, "setup table")} deleted.`;
    }
  }
  return card(
    "Setup runs",
    table(columns, setups, empty("No setup tables", "An init fills its own, so none is needed ahead.")),
    [own.length ? action("Delete", discard, "danger") : "", action("Fill", fill)],
  );
}

function view({ application, stations, dataSources, setups, failed, queued }, { query }) {
  const own = stations.filter((station) => station.station in QUEUES && station.name === application);
  const applications = stations.filter((station) => station.station === "outbox").map((station) => station.name);
  const mode = own[0]?.mode ?? "queued";
  const readers = (name) =>
    stations.filter((station) => station.station === "delta queue" && station.name === name && station.subscriber);
  return html`
    ${heading("Source and queues", "Update modes, extraction queues, delta queues and setup tables.", {
      actions:
        applications.length > 1
          ? tabs(
              "Application",
              applications.map((each) => [href(path`/source/${each}`), each, each === application]),
            )
          : "",
    })}
    ${card(
      `Application ${application}`,
      html`
      <p class="muted">${MODES[mode].about}</p>
      <div class="tiles">
        ${own.map(
          (station) => html`<div class="tile ${station.failed ? "red" : ""}">
          <span>${capital(station.station)}</span><strong>${count(station.postings)}</strong>
          <small>${station.note?.startsWith("Run") === false ? station.note : QUEUES[station.station]}</small>
        </div>`,
        )}
      </div>
      <div class="row">
        ${action("Run the collective run", () => collect(application), "primary")}
        <a class="button" href=${varied({ entries: queued ? null : "shown" })}>${queued ? "Hide" : "Show"} the waiting postings</a>
      </div>
      ${queued ? entries(queued, application) : ""}`,
      modeSwitch({ application, mode }),
    )}
    ${
      failed.length
        ? card(
            "Failed V2 updates",
            html`${table(
              [
                ["Document", ({ document }) => link(href("/trace", { application, document }), document)],
                ["Failed", (each) => time(each.failedAt)],
                ["Holds the delta", (each) => (each.holdsDelta ? "yes" : "no")],
                ["Cause", (each) => each.cause, "prose"],
              ],
              failed.slice(0, FAILURES_SHOWN),
            )}${pager(query, "after", failed.length > FAILURES_SHOWN ? failed[FAILURES_SHOWN - 1].id : null)}`,
            action("Retry all", () => retryV2(application), "primary"),
          )
        : ""
    }
    ${card(
      "DataSources and their delta queues",
      table(
        [
          ["DataSource", (each) => dataSourceLink(each.name)],
          ["Holds", (each) => each.description, "extra"],
          ["State", (each) => badge(each.active ? "active" : "inactive")],
          ["Fields", (each) => each.fields.length, "number"],
          [
            "Subscribers",
            (each) =>
              readers(each.name)
                .map((station) => station.subscriber)
                .join(", ") || html`<span class="muted">none</span>`,
          ],
          [
            "Most waiting",
            (each) =>
              readers(each.name).length
                ? count(Math.max(...readers(each.name).map((station) => station.postings)))
                : "",
            "number",
          ],
        ],
        dataSources.filter((each) => each.application === application),
      ),
    )}
    ${setupRuns(application, setups)}`;
}

export default { title: () => "Source and queues", load, view, every: 3000 };
