import { get, path } from "../core/api.js";
import { html } from "../lib/lit/lit-html.js";
import { card, empty, heading, pager } from "../ui/parts.js";
import { dataSourceLink, postings } from "../ui/postings.js";

const PER_PAGE = 25;

async function load({ parts: [name, luw], query }) {
  const skip = Number(query.get("skip")) || 0;
  const [{ application }, all] = await Promise.all([
    get(path`/source/datasources/${name}`),
    get(path`/queue/datasources/${name}/luws/${luw}`, { skip }),
  ]);
  return { application, all, next: all.length === PER_PAGE ? skip + PER_PAGE : null };
}

const view = ({ application, all, next }, { parts: [name, luw], query }) => html`
  ${heading(`LUW ${luw}`, "Its postings as they lie in the delta queue. Changed fields are marked, and empty ones left out.", { within: dataSourceLink(name) })}
  ${card("", html`${postings(all, application, empty("No more postings"))}${pager(query, "skip", next)}`)}`;

export default { title: ({ parts }) => `LUW ${parts[1]}`, load, view };
