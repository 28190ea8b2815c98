// Whom the page judges for: a level, or a class. A text and a course remember theirs on the server, and the
// browser remembers the last choice for everything else.

import { finished, get, getAll, path } from "./api.js";
import { h } from "./dom.js";
import { browserStore } from "./storage.js";
import { config, t } from "./wording.js";

/** `{level, profile}`. `profile` is the name of a class, or null. */
export let target = { level: "B1", profile: null };

let classes = [];

function resolved({ profile, target_level: level }) {
  const found = classes.find(({ name }) => name === profile);
  if (found) return { level: found.level, profile };
  return config.levels.includes(level) && { level, profile: null };
}

/** Takes the first of the `{profile, target_level}` given that names a target, or else the last choice. */
export async function adoptTarget(signal, ...wanted) {
  classes = await getAll("v1/profiles", signal);
  const last = { profile: browserStore.get("class"), target_level: browserStore.get("target") ?? "B1" };
  target = [...wanted, last].filter(Boolean).map(resolved).find(Boolean);
}

export const targetFields = () => (target.profile ? { profile: target.profile } : { target_level: target.level });

export const targetQuery = () => new URLSearchParams(targetFields()).toString();

/** Waits for a job and gives its result, judged for the target that is chosen by then. */
export async function resultOf(jobId, signal, onWaiting) {
  await finished(jobId, signal, onWaiting);
  for (;;) {
    const asked = target;
    const result = await get(`${path`v1/jobs/${jobId}/result`}?${targetQuery()}`, signal);
    if (asked === target) return result;
  }
}

export const classAddress = (name) => path`v1/profiles/${name}`;

/** The target's class, if the teacher may change it. */
export const editableClass = () => classes.find(({ name, editable }) => editable && name === target.profile);

/** One of the levels, as radio buttons. */
export function levelChoices(label, level, onChoose, disabled) {
  const choices = config.levels.map((value) => {
    const input = h("input", { type: "radio", name: "level", value, checked: value === level, disabled });
    input.addEventListener("change", () => onChoose(value));
    return h("label", null, input, value);
  });
  return h(
    "div.level-choice",
    { role: "radiogroup", "aria-labelledby": "level-label" },
    h("span.quiet", { id: "level-label" }, label),
    h("div.choices", null, choices),
  );
}

export function targetChooser(onChange) {
  function choose(wanted) {
    target = resolved(wanted);
    browserStore.set("target", target.level);
    browserStore.set("class", target.profile);
    mirror();
    onChange();
  }
  function mirror() {
    select.value = target.profile ?? "";
    select.classList.toggle("chosen", Boolean(target.profile));
    for (const input of levels.querySelectorAll("input"))
      input.checked = !target.profile && input.value === target.level;
  }
  const levels = levelChoices(t("bench.target"), null, (level) => choose({ target_level: level }));
  const select = h(
    "select",
    { "aria-label": t("class.one"), onchange: () => choose({ profile: select.value, target_level: target.level }) },
    h("option", { value: "" }, t("class.choose")),
    classes.map(({ name, level }) => h("option", { value: name }, `${name} (${level})`)),
  );
  mirror();
  return h("div.row.target", null, levels, classes.length > 0 && select);
}
