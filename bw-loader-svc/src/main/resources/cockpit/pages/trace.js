import { get, path } from "../core/api.js";
import { go, href, varied } from "../core/view.js";
import { html } from "../lib/lit/lit-html.js";
import { journey } from "../ui/journey.js";
import { card, empty, heading, link, notes, notice, select, submitted, tabs } from "../ui/parts.js";

async function load({ query }) {
  const application = query.get("application") ?? "11";
  const document = query.get("document")?.trim();
  const [dataSources, trace] = await Promise.all([
    get("/source/datasources"),
    document ? get(path`/warehouse/traces/${application}`, { document }).catch((problem) => ({ problem })) : null,
  ]);
  return { application, applications: [...new Set(dataSources.map((each) => each.application))], trace };
}

function found(trace, query) {
  if (trace.problem) {
    return notice("red", trace.problem.message);
  }
  const all = trace.dataSources;
  const chosen = all.find((each) => each.dataSource === query.get("datasource")) ?? all[0];
  return html`
    ${notes(trace.notes)}
    ${
      all.length > 1
        ? tabs(
            "DataSource",
            all.map((each) => [varied({ datasource: each.dataSource }), each.dataSource, each === chosen]),
          )
        : ""
    }
    ${chosen ? journey(chosen) : card("", empty(`Document ${trace.document} is not in the queues or the warehouse`, "Check its number and application."))}`;
}

const view = ({ application, applications, trace }, { query }) => html`
  ${heading("Follow a document", "Each posting with its images, its LUW and requests, and what the targets hold of it.")}
  <form class="row fields" @submit=${submitted((values) => go(href("/trace", values)))}>
    ${select("Application", "application", applications, application)}
    <label class="wide">Document number <input name="document" .value=${query.get("document") ?? ""} required autocomplete="off"></label>
    <button class="primary">Follow</button>
  </form>
  ${trace ? found(trace, query) : card("", empty("Enter a document's number", html`Leading zeros are optional. To make one, use the ${link("#/playground", "playground")}.`))}`;

export default { title: () => "Follow a document", load, view };
