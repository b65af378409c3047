// How a process chain starts.

import { path, post } from "../core/api.js";
import { go, href } from "../core/view.js";
import { action } from "./actions.js";

export function startOf({ cron, zone, events, paused }) {
  const ways = [...(cron ? [`${cron} ${zone}`] : []), ...events.map((event) => `on ${event}`)];
  return ways.length ? `${ways.join(", ")}${paused ? " (paused)" : ""}` : "by hand";
}

export const startButton = ({ name }, label, kind, serial = false) =>
  action(
    label,
    async () => {
      const run = await post(path`/warehouse/chains/${name}/runs`, { serial, by: "the cockpit" });
      go(href(path`/chains/${name}`, { run: run.id }));
    },
    kind,
  );
