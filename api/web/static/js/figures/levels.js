// The level estimate with its uncertainty.

import { h, svg } from "../dom.js";
import { percent, t } from "../wording.js";

export function levelEstimate({ level, level_probabilities: probabilities }) {
  if (!level) return h("p.quiet.small", null, t("level.too_little_text"));
  const bars = Object.entries(probabilities).map(([name, share]) =>
    h(
      "li",
      { class: name === level && "estimate" },
      svg("svg", { "aria-hidden": "true" }, svg("rect", { width: "100%", y: `${100 - 100 * share}%`, height: "100%" })),
      h("b", null, name),
      ` ${percent(share)}`,
    ),
  );
  return h(
    "div.estimate-row",
    null,
    h("p", null, h("span.quiet.small", null, t("level.estimate")), " ", h("b.level", null, level)),
    h("ol.levels", { "aria-label": t("level.probabilities") }, bars),
  );
}
