// Boxes in layers, and arrows between them. The browser places the boxes, so they can hold links and wrap their text;
// the arrows are then drawn to where the boxes are.

import { html, render, svg } from "../lib/lit/lit-html.js";

/** Each box lies one layer behind the last that leads to it. An arrow gets a gap in each layer that it crosses. */
function arrange(nodes, edges) {
  const depths = new Map();
  const depthOf = (id) => {
    if (!depths.has(id)) {
      depths.set(id, 0);
      depths.set(id, Math.max(0, ...edges.filter((edge) => edge.to === id).map((edge) => depthOf(edge.from) + 1)));
    }
    return depths.get(id);
  };
  const layers = [];
  const place = (depth, item) => {
    layers[depth] = [...(layers[depth] ?? []), item];
  };
  const ways = edges.map((edge, index) => {
    const way = [edge.from];
    for (let depth = depthOf(edge.from) + 1; depth < depthOf(edge.to); depth++) {
      place(depth, { id: `gap ${index} ${depth}` });
      way.push(`gap ${index} ${depth}`);
    }
    return { ...edge, way: [...way, edge.to] };
  });
  for (const node of nodes.toReversed()) {
    layers[depthOf(node.id)] = [node, ...(layers[depthOf(node.id)] ?? [])];
  }
  const positions = new Map();
  for (const layer of layers.filter(Boolean)) {
    const pull = ({ id }) => {
      const before = ways
        .filter(({ way }) => way.indexOf(id) > 0)
        .map(({ way }) => positions.get(way[way.indexOf(id) - 1]) ?? 0);
      return before.reduce((sum, each) => sum + each, 0) / Math.max(1, before.length);
    };
    layer.sort((one, other) => pull(one) - pull(other));
    for (const [index, { id }] of layer.entries()) {
      positions.set(id, index - (layer.length - 1) / 2);
    }
  }
  return { layers: layers.filter(Boolean), ways };
}

function arrow({ way, tone = "", label }, boxOf, isAcross) {
  const side = (box, end) =>
    isAcross ? [box.x + end * box.width, box.y + box.height / 2] : [box.x + box.width / 2, box.y + end * box.height];
  const boxes = way.map(boxOf);
  const legs = boxes.slice(1).map((box, index) => [side(boxes[index], 1), side(box, 0)]);
  const curve = ([[x1, y1], [x2, y2]]) =>
    isAcross
      ? `${x1},${y1} C${(x1 + x2) / 2},${y1} ${(x1 + x2) / 2},${y2} ${x2 - 6},${y2}`
      : `${x1},${y1} C${x1},${(y1 + y2) / 2} ${x2},${(y1 + y2) / 2} ${x2},${y2 - 6}`;
  const [[fromX, fromY], [x, y]] = legs.at(-1);
  return svg`<g class=${tone}>
    <path class="line" d=${`M${legs.map(curve).join(" L")}`}></path>
    <path class="head" d=${isAcross ? `M${x},${y} l-7,-4 v8z` : `M${x},${y} l-4,-7 h8z`}></path>
    ${label ? svg`<text x=${(fromX + x) / 2} y=${(fromY + y) / 2 + 3}>${label}</text>` : ""}
  </g>`;
}

class Graph extends HTMLElement {
  #ways = [];
  #layers = [];
  #sizes = new ResizeObserver(() => this.#draw());

  set content({ nodes, edges }) {
    ({ layers: this.#layers, ways: this.#ways } = arrange(nodes, edges));
    this.#draw();
  }

  connectedCallback() {
    this.#draw();
    this.#sizes.observe(this.firstElementChild);
  }

  disconnectedCallback() {
    this.#sizes.disconnect();
  }

  #draw() {
    const item = ({ id, content }) => html`<div class=${content ? "slot" : "gap"} data-id=${id}>${content}</div>`;
    render(
      html`<div class="layers"><svg aria-hidden="true"></svg>${this.#layers.map((layer) => html`<div class="layer">${layer.map(item)}</div>`)}</div>`,
      this,
    );
    const frame = this.firstElementChild;
    const origin = frame.getBoundingClientRect();
    const boxes = new Map(
      [...frame.querySelectorAll("[data-id]")].map((element) => {
        const { x, y, width, height } = element.getBoundingClientRect();
        return [element.dataset.id, { x: x - origin.x, y: y - origin.y, width, height }];
      }),
    );
    const isAcross = getComputedStyle(frame).flexDirection === "row";
    render(
      this.#ways.map((way) => arrow(way, (id) => boxes.get(id), isAcross)),
      frame.firstElementChild,
    );
  }
}

customElements.define("dw-graph", Graph);

/** Nodes have an `id` and `content`; edges `from`, `to`, and maybe a `tone` and a `label`. It runs `across` or `down`. */
export const graph = (direction, nodes, edges) =>
  html`<dw-graph class=${direction} .content=${{ nodes, edges }}></dw-graph>`;

/** A technical name for a box, which may wrap after its underscores. */
export const wrappable = (name) => name.split(/(?<=_)/).map((part) => html`${part}<wbr>`);
