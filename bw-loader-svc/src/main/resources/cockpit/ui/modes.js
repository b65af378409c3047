// The update mode of an application (LBWE).

import { path, put } from "../core/api.js";
import { html } from "../lib/lit/lit-html.js";
import { action } from "./actions.js";

export const MODES = {
  direct: { label: "Direct", about: "Each posting goes straight into the delta queue, as a LUW of its own." },
  queued: {
    label: "Queued",
    about: "Postings wait in the extraction queue, in order, until the collective run bundles them.",
  },
  "unserialized-v3": {
    label: "Unserialized V3",
    about: "Postings wait in the update queue after their V2, in no order, until the collective run.",
  },
};

export function modeSwitch({ application, mode }) {
  const choose = (other) => async () => {
    await put(path`/queue/applications/${application}/mode`, {}, { mode: other });
    return `Application ${application} is now in the mode ${other}.`;
  };
  return html`<div class="tabs" role="group" aria-label="Update mode">
    ${Object.entries(MODES).map(([each, { label }]) => (each === mode ? html`<span aria-current="true">${label}</span>` : action(label, choose(each))))}
  </div>`;
}
