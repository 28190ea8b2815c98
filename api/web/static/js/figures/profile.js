// The sentence profile: one bar for each sentence, in reading order.

import { fill, h, svg } from "../dom.js";
import { number, t } from "../wording.js";
import { ramp, shade } from "./scale.js";

const FEWEST_SLOTS = 12;
const DENSE = 150;

export function createProfile(onPick) {
  const frame = h("div.profile-frame");
  const legend = h("figcaption.legend");
  const element = h("figure.profile-figure", { hidden: true }, frame, legend);
  let bars = [];

  function show(result) {
    element.hidden = !result?.summary.score;
    if (element.hidden) return;
    const { summary, sentences } = result;
    const threshold = summary.barrier_thresholds[summary.target_level];
    const top = Math.ceil(Math.max(4, summary.score.max, threshold));
    const height = (score) => (100 * (score - 1)) / (top - 1);
    const y = (score) => `${100 - height(score)}%`;
    const rule = (name, score) => svg("line", { class: name, x2: "100%", y1: y(score), y2: y(score) });
    const slots = Math.max(sentences.length, FEWEST_SLOTS),
      dense = slots > DENSE;
    const figures = { mean: number(summary.score.mean), max: number(summary.score.max) };

    const ticks = Array.from({ length: top }, (_, below) => [
      rule("grid", below + 1),
      svg("text", { x: -14, y: y(below + 1), dy: "0.35em" }, below + 1),
    ]);
    bars = sentences.map(({ score }, index) =>
      svg("rect", {
        class: `shade-${shade(score)}`,
        x: `${(100 * index) / slots}%`,
        width: `${(dense ? 100 : 82) / slots}%`,
        y: y(score),
        height: `${height(score)}%`,
      }),
    );
    const onclick = ({ clientX, currentTarget }) => {
      const { left, width } = currentTarget.getBoundingClientRect();
      const index = Math.floor(((clientX - left) / width) * slots);
      if (sentences[index]) onPick(index);
    };
    const attributes = {
      class: dense ? "profile dense" : "profile",
      role: "img",
      "aria-label": t("profile.chart", figures),
      onclick,
    };
    frame.replaceChildren(svg("svg", attributes, ticks, bars, rule("threshold", threshold)));
    fill(
      legend,
      h("b", null, t("profile.title")),
      ramp(),
      h("span.dashed", null, t("profile.threshold", { target: summary.target_level })),
      h("span.underlined", null, t("profile.barrier")),
      summary.new_words?.length > 0 && h("span.new-word", null, t("new.word_key")),
      h("span.figures", null, t("profile.figures", figures)),
    );
  }

  function highlight(index) {
    frame.querySelector(".chosen")?.classList.remove("chosen");
    bars[index]?.classList.add("chosen");
  }

  return { element, show, highlight };
}
