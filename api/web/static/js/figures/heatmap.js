// Texts by sentences, after Figure 1d of Weiss & Meurers (2022). A cell leads to its sentence.

import { path } from "../api.js";
import { h, svg } from "../dom.js";
import { targetQuery } from "../target.js";
import { number, t } from "../wording.js";
import { shade } from "./scale.js";

const FEWEST_COLUMNS = 20;
const MOST_COLUMNS = 60;
const MOST_COLUMNS_WHEN_NARROW = 24;
const COLUMNS_FOR_THE_REST = 4;

function cells({ id, scores, barrier_positions: barriers, fits, score }, columns) {
  const step = 100 / (columns + COLUMNS_FOR_THE_REST);
  const drawn = scores.slice(0, columns).map((value, index) => [
    svg(
      "rect",
      {
        class: `shade-${shade(value)}`,
        x: `${index * step}%`,
        width: `${step}%`,
        height: "100%",
        "data-sentence": index,
      },
      svg("title", null, `${t("sentence.number", { n: index + 1 })}: ${number(value)}`),
    ),
    fits !== null && barriers.includes(index) && svg("circle", { cx: `${(index + 0.5) * step}%`, cy: "50%", r: 2 }),
  ]);
  const rest =
    scores.length > columns &&
    svg("text", { x: "100%", y: "72%", "text-anchor": "end" }, `+${scores.length - columns}`);
  function onclick({ target: { dataset } }) {
    if (dataset.sentence) location.hash = `${path`#/texts/${id}?sentence=${dataset.sentence}`}&${targetQuery()}`;
  }
  const label = t("profile.chart", { mean: number(score.mean), max: number(score.max) });
  return svg("svg", { role: "img", "aria-label": label, onclick }, drawn, rest);
}

export function heatmap(texts, link) {
  const scored = texts.filter((text) => text.scores?.length);
  const most = matchMedia("(max-width: 40rem)").matches ? MOST_COLUMNS_WHEN_NARROW : MOST_COLUMNS;
  const columns = Math.min(most, Math.max(FEWEST_COLUMNS, ...scored.map((text) => text.scores.length)));
  return h(
    "div.heatmap",
    null,
    scored.map((text) => [link(text), cells(text, columns)]),
  );
}
