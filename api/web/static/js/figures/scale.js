// The shades of the 1 to 7 scale.

import { h } from "../dom.js";
import { config, number, t } from "../wording.js";

/** By the score as it is shown, so that equal numbers have equal shades. */
export const shade = (score) => config.shade_bounds.filter((bound) => bound <= Math.round(10 * score) / 10).length;

export const scoreChip = (score) => (score == null ? "–" : h(`span.score.shade-${shade(score)}`, null, number(score)));

export function ramp() {
  const steps = [1, ...config.shade_bounds].map((low, step) =>
    h(`span.shade-${step}`, null, number(low, low % 1 ? 1 : 0)),
  );
  const name = { role: "img", "aria-label": t("profile.scale"), title: t("profile.scale") };
  return h("span.ramp", name, t("profile.easy"), h("span.steps", null, steps), t("profile.hard"));
}
