// The level estimate with its uncertainty.

import { h, svg } from "../dom.js";
import { percent, t } from "../wording.js";

export const levelChip = (level) => h("span.level-chip", null, level);

export function levelEstimate({ level, level_probabilities: probabilities }) {
  const bars = Object.entries(probabilities).map(([name, share]) =>
    h(
      "li",
      { class: name === level && "estimate" },
      svg("svg", { "aria-hidden": "true" }, svg("rect", { width: "100%", y: `${100 - 100 * share}%`, height: "100%" })),
      h("b", null, name),
      ` ${percent(share)}`,
    ),
  );
  return h("ol.levels", { "aria-label": t("level.probabilities") }, bars);
}
