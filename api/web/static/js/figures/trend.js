// The mean and the hardest sentence from version to version. A new model breaks the line.

import { h, svg } from "../dom.js";
import { number, t } from "../wording.js";

const MOST_LABELS = 8;

export function trendChart(points) {
  const top = Math.ceil(Math.max(3, ...points.map(({ score }) => score.max)));
  const x = (position) => `${(100 * (position + 0.5)) / points.length}%`;
  const y = (score) => `${(100 * (top - score)) / (top - 1)}%`;
  const labelled = (position) => (points.length - 1 - position) % Math.ceil(points.length / MOST_LABELS) === 0;

  const ticks = Array.from({ length: top }, (_, below) => [
    svg("line", { class: "grid", x2: "100%", y1: y(below + 1), y2: y(below + 1) }),
    svg("text", { x: -14, y: y(below + 1), dy: "0.35em" }, below + 1),
  ]);
  const series = ["max", "mean"].map((name) => [
    points.map(
      ({ score, model_changed: newModel }, i) =>
        i > 0 &&
        !newModel &&
        svg("line", { class: name, x1: x(i - 1), y1: y(points[i - 1].score[name]), x2: x(i), y2: y(score[name]) }),
    ),
    points.map(({ score }, i) => [
      svg("circle", { class: name, cx: x(i), cy: y(score[name]), r: 4 }),
      labelled(i) && svg("text", { x: x(i), y: y(score[name]), dy: -9, "text-anchor": "middle" }, number(score[name])),
    ]),
  ]);
  const versions = points.map(
    ({ version }, i) => labelled(i) && svg("text", { x: x(i), y: "100%", dy: 18, "text-anchor": "middle" }, version),
  );

  return h(
    "figure",
    null,
    h(
      "div.profile-frame",
      null,
      svg("svg", { class: "trend", role: "img", "aria-label": t("history.chart") }, ticks, series, versions),
    ),
    h(
      "figcaption.legend",
      null,
      h("span.key", null, t("column.max")),
      h("span.key.mean", null, t("column.mean")),
      points.some((point) => point.model_changed) && h("span", null, t("history.broken_line")),
    ),
  );
}
