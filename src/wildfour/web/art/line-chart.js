// A chart with one line for each player or pair.

import { createSvg, h } from "../lib/dom.js";
import { formatList, isolateName } from "../lib/formatting.js";

/**
 * @typedef {object} Series
 * @property {string[]} names
 * @property {number} hue
 * @property {[number, number][]} points Each x is in 0..`maxX`, and each y in 0..1.
 */

/**
 * Returns the chart and its legend as `elements`, and the area of the lines as `plot`.
 * @param {string} label The accessible name. @param {Series[]} series @param {number} maxX
 * @param {string[]} axisLabels Evenly spaced, from the top.
 */
export function createLineChart(label, series, maxX, axisLabels) {
  const lines = series.map(({ hue, points }) =>
    createSvg("polyline", {
      points: points.map(([x, y]) => `${x},${1 - y}`).join(" "),
      "--hue": hue,
    }),
  );
  const plot = h(
    "div",
    { class: "plot", role: "img", "aria-label": label },
    createSvg("svg", { viewBox: `0 0 ${maxX} 1`, preserveAspectRatio: "none" }, lines),
  );
  const axisItems = axisLabels.map((text) => h("span", {}, text));
  const axis = h("div", { class: "y-axis", "aria-hidden": true }, axisItems);
  const legendItems = series.map(({ hue, names }) =>
    h("li", { "--hue": hue }, formatList(names.map(isolateName))),
  );
  const legend = h("ul", { class: "legend" }, legendItems);
  return { plot, elements: [h("div", { class: "chart" }, axis, plot), legend] };
}
