import { html } from "../lib/lit/lit-html.js";

const PATHS = {
  home: "M3 10l7-6.5 7 6.5M5 8.5V17h10V8.5",
  queue: "M3 6.5L10 3l7 3.5L10 10zM3 10l7 3.5 7-3.5M3 13.5L10 17l7-3.5",
  trace:
    "M5 3.5a2 2 0 100 4 2 2 0 000-4zM15 12.5a2 2 0 100 4 2 2 0 000-4zM7 5.5h6a2.25 2.25 0 010 4.5H7a2.25 2.25 0 000 4.5h6",
  play: "M6 4l10 6-10 6z",
  list: "M7.5 5H17M7.5 10H17M7.5 15H17M3.5 5h.1M3.5 10h.1M3.5 15h.1",
  alert: "M10 3l8 13.5H2zM10 8.5v3.5M10 14.2v.1",
  equal: "M10 2.5a7.5 7.5 0 100 15 7.5 7.5 0 000-15zM6.8 8.3h6.4M6.8 11.7h6.4",
  chain: "M7.5 2.5h5v4h-5zM2.5 13.5h5v4h-5zM12.5 13.5h5v4h-5zM10 6.5V10M5 13.5V10h10v3.5",
  chart: "M3 3v14h14M7.5 13.5v-4M11.5 13.5v-8M15.5 13.5v-6",
  gauge: "M4.3 16a7.5 7.5 0 1111.4 0M10 11.5L13.5 7",
  search: "M9 3.5a5.5 5.5 0 100 11 5.5 5.5 0 000-11zM13 13l4 4",
  theme: "M16.5 11.5a7 7 0 11-8-8 5.6 5.6 0 008 8z",
  leave: "M8 3.5H4v13h4M8.5 10H17M14 6.5l3.3 3.5-3.3 3.5",
  check: "M4 10.5l4 4 8-9",
  close: "M5.5 5.5l9 9M14.5 5.5l-9 9",
};

export const icon = (name) =>
  html`<svg class="icon" viewBox="0 0 20 20" aria-hidden="true"><path d=${PATHS[name]}></path></svg>`;
