// Charts by ECharts, which is fetched with the first. They draw on a canvas, tooltips too, so labels stay text.

import { html } from "../lib/lit/lit-html.js";

const PALETTES = {
  light: ["#2456d6", "#0f9480", "#d9822b", "#8b54d6", "#d1467b", "#5b7083"],
  dark: ["#7ba2ff", "#3fcab4", "#f0ac5f", "#b994f5", "#f285ad", "#9db0c2"],
};

function optionOf({ labels, series, kind, horizontal, span, unit }, { color: ink, borderColor: line }) {
  const ruled = { lineStyle: { color: line } };
  const values = {
    type: "value",
    axisLabel: {
      color: ink,
      hideOverlap: true,
      formatter: (value) => value.toLocaleString("en-US", { notation: "compact" }),
    },
    splitLine: ruled,
    axisLine: { show: false },
    axisTick: { show: false },
    splitNumber: 3,
  };
  const names = labels
    ? {
        type: "category",
        data: labels,
        inverse: horizontal,
        axisLabel: { color: ink, hideOverlap: true, width: 150, overflow: "truncate" },
      }
    : {
        type: "value",
        min: span?.[0],
        max: span?.[1],
        axisLabel: { color: ink, hideOverlap: true, formatter: (second) => `${Math.round(second)} s` },
        splitLine: { show: false },
      };
  Object.assign(names, { axisLine: ruled, axisTick: { show: false } });
  return {
    animation: false,
    color: PALETTES[document.documentElement.dataset.theme],
    grid: { left: 8, right: 20, top: series.length > 1 ? 36 : 12, bottom: 4, containLabel: true },
    legend: { show: series.length > 1, type: "scroll", left: 0, icon: "circle", textStyle: { color: ink } },
    tooltip: {
      trigger: "axis",
      renderMode: "richText",
      confine: true,
      valueFormatter: (value) => `${value?.toLocaleString("en-US") ?? ""} ${unit ?? ""}`,
    },
    xAxis: horizontal ? values : names,
    yAxis: horizontal ? names : values,
    series: series.map((each) => ({
      ...each,
      type: kind,
      showSymbol: Boolean(labels) && labels.length < 30,
      barMaxWidth: 32,
    })),
  };
}

class Chart extends HTMLElement {
  #content;
  #chart;
  #drawn;
  #sizes = new ResizeObserver(() => this.#chart?.resize());

  set content(content) {
    this.#content = content;
    this.#draw();
  }

  connectedCallback() {
    this.#sizes.observe(this);
    this.#draw();
  }

  disconnectedCallback() {
    this.#sizes.disconnect();
    this.#chart?.dispose();
    this.#chart = this.#drawn = undefined;
  }

  async #draw() {
    const echarts = await import("../lib/echarts/echarts.esm.min.js");
    const wanted = JSON.stringify([this.#content, document.documentElement.dataset.theme]);
    if (this.isConnected && wanted !== this.#drawn) {
      this.#drawn = wanted;
      this.#chart ??= echarts.init(this);
      this.#chart.setOption(optionOf(this.#content, getComputedStyle(this)), { replaceMerge: ["series"] });
    }
  }
}

customElements.define("dw-chart", Chart);

/** `series` have a `name` and `data`: a value for each of the `labels`, or without those, pairs of a second and a value,
 * maybe within a `span`. */
export const chart = (description, content) =>
  html`<dw-chart role="img" aria-label=${description} .content=${content}></dw-chart>`;
