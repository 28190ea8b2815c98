// A plain text area whose sentences are shaded. The passage at the caret is the chosen one.

import { h } from "../dom.js";
import { t } from "../wording.js";
import { createBackdrop } from "./backdrop.js";
import { findEdit, markAt, moveMarks, placeMarks, wordAt } from "./marks.js";
import { createUndo } from "./undo.js";

function historyAction({ ctrlKey, metaKey, altKey, shiftKey, key }) {
  if (!(ctrlKey || metaKey) || altKey) return undefined;
  return { z: shiftKey ? "redo" : "undo", y: ctrlKey && "redo" }[key.toLowerCase()];
}

/** `onWord` hears of a click on a marked word with Ctrl or Cmd held. */
export function createEditor({ onEdit, onChoose, onWord }) {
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
    history = createUndo(replace),
    chosen = null,
    openCause = null,
    // Until the caret moves or the text changes, the choice stays at this position.
    anchor = null,
    caret = 0,
    justPasted = false;

  function redraw() {
    backdrop.update(text, marks, chosen, openCause);
    area.scrollTop = 0;
  }

  function followView() {
    if (backdrop.follow(element.getBoundingClientRect())) redraw();
  }

  function choose(mark, cause) {
    chosen = mark ?? null;
    openCause = cause ?? chosen?.causes.find(({ word }) => !word)?.key;
    redraw();
    onChoose(chosen, openCause);
  }

  function followCaret({ type }) {
    if (area.selectionStart === caret && type !== "click") return;
    [caret, anchor, justPasted] = [area.selectionStart, null, false];
    const mark = markAt(marks, caret);
    if (mark && mark !== chosen) choose(mark);
  }

  function noteEdit(edit) {
    const wasEdited = chosen?.edited,
      before = text;
    text = area.value;
    anchor = null;
    justPasted = edit.newEnd - edit.start > Math.max(2, text.length / 2);
    if (justPasted) caret = area.selectionStart;
    edits.push(edit);
    moveMarks(marks, edit);
    if (chosen?.edited !== wasEdited) onChoose(chosen, openCause);
    redraw();
    onEdit(before, edit);
  }

  function replace(start, end, words) {
    area.setRangeText(words, start, end, "end");
    noteEdit({ start, oldEnd: end, newEnd: start + words.length });
    justPasted = false;
    const mark = markAt(marks, start);
    if (mark) point(mark);
  }

  /** Chooses a passage and scrolls to it. The caret stays. */
  function point(mark, cause) {
    anchor = mark.start;
    choose(mark, cause);
    const line = backdrop.element.querySelector(".chosen")?.getBoundingClientRect();
    const view = element.getBoundingClientRect();
    if (line && (line.top < view.top || line.bottom > view.bottom)) {
      element.scrollTop += line.top - view.top - Math.max(0, (view.height - line.height) / 3);
    }
  }

  function goTo(mark, cause) {
    area.setSelectionRange(mark.start, mark.start);
    [caret, justPasted] = [mark.start, false];
    point(mark, cause);
  }

  function takeOver(event, action) {
    if (!action) return;
    event.preventDefault();
    history[action]();
  }

  area.addEventListener("input", ({ inputType }) => {
    if (area.value === text) return;
    const edit = findEdit(text, area.value, area.selectionEnd);
    history.record(text, area.value, edit, inputType);
    noteEdit(edit);
  });
  area.addEventListener("keydown", (event) => takeOver(event, historyAction(event)));
  area.addEventListener("beforeinput", (event) =>
    takeOver(event, { historyUndo: "undo", historyRedo: "redo" }[event.inputType]),
  );
  for (const event of ["selectionchange", "keyup", "click"]) area.addEventListener(event, followCaret);
  area.addEventListener("click", ({ ctrlKey, metaKey }) => {
    const word = (ctrlKey || metaKey) && wordAt(marks, area.selectionStart);
    if (word) onWord(word);
  });
  element.addEventListener("scroll", followView, { passive: true });

  const sentenceMark = (index) => marks.find((mark) => mark.index === index);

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
    undo: () => history.undo(),

    load(newText, newCaret = 0) {
      area.value = newText;
      area.setSelectionRange(newCaret, newCaret);
      [text, marks, edits, history] = [area.value, [], [], createUndo(replace)];
      [caret, anchor, justPasted] = [area.selectionStart, null, false];
      choose(null);
    },

    /** Puts other words in a passage's place, as one step to undo. */
    rewrite({ start, end }, words) {
      const before = text;
      replace(start, end, words);
      history.record(before, text, { start, oldEnd: end, newEnd: start + words.length });
    },

    /** The draft as it stands, to hand back to `show` with its result, however much is typed meanwhile. */
    snapshot: () => ({ text, edits, seen: edits.length }),
    holds: (snapshot) => snapshot.edits === edits,

    /** Right after a paste, the sentence `hardest` is chosen. */
    show(result, snapshot, hardest) {
      marks = result ? placeMarks(result, snapshot.text) : [];
      for (const edit of edits.slice(snapshot.seen)) moveMarks(marks, edit);
      if (justPasted && hardest !== undefined && snapshot.text === text) {
        justPasted = false;
        point(sentenceMark(hardest));
      } else choose(chosen || area === document.activeElement ? markAt(marks, anchor ?? area.selectionStart) : null);
      followView();
    },

    goTo: (index) => goTo(sentenceMark(index)),

    /** To the next passage that has this cause, and from the last to the first. */
    goToCause(key) {
      const holders = marks.filter(({ causes }) => causes.some((cause) => cause.key === key));
      const next = holders[(openCause === key ? holders.indexOf(chosen) + 1 : 0) % holders.length];
      if (next) goTo(next, key);
    },

    markCause(key) {
      openCause = key;
      redraw();
    },
  };
}
