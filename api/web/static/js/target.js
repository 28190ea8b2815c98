// The level that the teacher's learners are at. It holds for every page.

import { h } from "./dom.js";
import { browserStore } from "./storage.js";
import { config, t } from "./wording.js";

export let target = browserStore.get("target") ?? "B1";

export function targetChooser(onChange) {
  function onchange(event) {
    target = event.target.value;
    browserStore.set("target", target);
    onChange();
  }
  const choices = config.levels.map((level) =>
    h(
      "label",
      null,
      h("input", { type: "radio", name: "target", value: level, checked: level === target, onchange }),
      level,
    ),
  );
  return h(
    "div.target",
    { role: "radiogroup", "aria-labelledby": "target-label" },
    h("span.quiet", { id: "target-label" }, t("bench.target")),
    h("div.choices", null, choices),
  );
}
