// Postings and their images, wherever they lie.

import { path } from "../core/api.js";
import { count, time } from "../core/format.js";
import { href } from "../core/view.js";
import { html } from "../lib/lit/lit-html.js";
import { fieldColumns, link, table } from "./parts.js";

const CODES = { new: "N", before: "X", after: "", reverse: "R", reversal: "X" };

export const dataSourceLink = (name) => link(href(path`/source/datasources/${name}`), name);

export const luwAddress = (dataSource, luw) => href(path`/source/datasources/${dataSource}/luws/${luw}`);

export const requestLink = (id) => link(href(`/requests/${id}`), id);

/** Each line is a posting and one of its images. */
function imageColumns(lines, { key = [], numbers = [] } = {}) {
  const changed = lines.flatMap(({ image }) => Object.keys(image.changed));
  const marked = ({ image }, field, text) => (field in image.changed ? html`<mark>${text || "empty"}</mark>` : text);
  return [
    [
      "Image",
      ({ image }) =>
        html`<span class="image ${image.kind}" title=${`ROCANCEL '${CODES[image.kind]}'`}>${image.kind}</span>`,
    ],
    ...fieldColumns(lines, { key, numbers, matter: changed }, ({ image }) => image.values, marked),
  ];
}

const linesOf = (posting) => posting.images.map((image, index) => ({ posting, image, index }));

const leftOut = (postings) =>
  postings
    .filter((posting) => posting.imageCount > posting.images.length)
    .map(
      (posting) => html`
  <p class="muted">${posting.document} has ${count(posting.imageCount)} images; the first ${posting.images.length} are shown.</p>`,
    );

/** The images of one posting, with the key and the changed fields first. */
export const images = (posting) =>
  html`${table(imageColumns(linesOf(posting), posting), linesOf(posting))}${leftOut([posting])}`;

/** Postings of one DataSource. With an application, each document can be followed. */
export function postings(all, application, whenEmpty) {
  const lines = all.flatMap(linesOf);
  const once =
    (cell) =>
    ({ posting, index }) =>
      index === 0 ? cell(posting) : "";
  const columns = [
    [
      "Document",
      once(({ document }) => (application ? link(href("/trace", { application, document }), document) : document)),
    ],
    ["Posted", once((posting) => time(posting.postedAt)), "extra"],
    ["Lane/number", once((posting) => `${posting.lane}/${posting.number}`), "extra"],
    ...imageColumns(lines, all[0]).filter(([field]) => field !== all[0]?.key[0]),
  ];
  return html`${table(columns, lines, whenEmpty)}${leftOut(all)}`;
}
