// A plain text area whose sentences are shaded. The sentence at the caret is the chosen one.

import { h } from "../dom.js";
import { t } from "../wording.js";
import { createBackdrop } from "./backdrop.js";
import { findEdit, markAt, moveMarks, placeMarks } from "./marks.js";

export function createEditor({ onEdit, onChoose }) {
  const area = h("textarea", {
    lang: "de",
    // A browser's spelling service may send the text elsewhere.
    spellcheck: "false",
    "aria-label": t("editor.label"),
    "aria-describedby": "editor-help",
    placeholder: t("editor.placeholder"),
  });
  const backdrop = createBackdrop();
  const help = h("p.unseen", { id: "editor-help" }, t("editor.help"));
  const element = h("div.editor", null, h("div.sheet", null, backdrop.element, area), help);

  let text = "",
    marks = [],
    edits = [],
    chosen = null,
    openReason = 0;

  function redraw() {
    backdrop.update(text, marks, chosen, openReason);
    area.scrollTop = 0;
  }

  function choose(mark) {
    if (mark !== chosen) openReason = 0;
    chosen = mark ?? null;
    redraw();
    onChoose(chosen);
  }

  function followCaret() {
    const mark = markAt(marks, area.selectionStart);
    if (mark && mark !== chosen) choose(mark);
  }

  area.addEventListener("input", () => {
    const edit = findEdit(text, area.value, area.selectionEnd);
    const wasEdited = chosen?.edited,
      before = text;
    text = area.value;
    edits.push(edit);
    moveMarks(marks, edit);
    if (chosen?.edited !== wasEdited) onChoose(chosen);
    redraw();
    onEdit(before, edit);
  });
  for (const event of ["selectionchange", "keyup", "click"]) area.addEventListener(event, followCaret);

  return {
    element,
    get text() {
      return text;
    },
    get caret() {
      return area.selectionStart;
    },
    get chosen() {
      return chosen;
    },
    focus: () => area.focus({ preventScroll: true }),

    load(newText, caret = 0) {
      area.value = newText;
      area.setSelectionRange(caret, caret);
      [text, marks, edits] = [area.value, [], []];
      choose(null);
    },

    /** The draft as it stands, to hand back to `show` with its result, however much is typed meanwhile. */
    snapshot: () => ({ text, edits, seen: edits.length }),
    holds: (snapshot) => snapshot.edits === edits,

    show(result, snapshot) {
      marks = result ? placeMarks(result, snapshot.text) : [];
      for (const edit of edits.slice(snapshot.seen)) moveMarks(marks, edit);
      choose(chosen || area === document.activeElement ? markAt(marks, area.selectionStart) : null);
    },

    goTo(index) {
      area.setSelectionRange(marks[index].start, marks[index].start);
      choose(marks[index]);
      const line = backdrop.element.querySelector(".chosen")?.getBoundingClientRect();
      const view = element.getBoundingClientRect();
      if (line && (line.top < view.top || line.bottom > view.bottom)) {
        element.scrollTop += line.top - view.top - Math.max(0, (view.height - line.height) / 3);
      }
    },

    markReason(position) {
      openReason = position;
      redraw();
    },
  };
}
