// The shading. It is drawn on an invisible copy of the draft that lies exactly behind the text area, so that
// nothing ever touches the text area's content or caret.

import { h } from "../dom.js";
import { shade } from "../figures/scale.js";
import { bisect } from "./passages.js";

// Words are marked only in and near the view, which keeps typing in a long text quick.
const PASSAGES_AROUND_VIEW = 8;

// A clause shows by its first word, or it would hide the other patterns.
const firstWordLength = (words) => words.split(/\s/, 1)[0].length;

/** For each character of a passage, how its causes mark it. */
function causeClasses(text, mark, openCause) {
  const classes = Array(mark.end - mark.start).fill("");
  function paint(start, end, name) {
    for (let at = Math.max(start, 0); at < Math.min(end, classes.length); at++) classes[at] += ` ${name}`;
  }
  for (const { key, word, grammar, places } of mark.causes) {
    for (const [start, end] of places) {
      if (word) paint(start, end, "new-word");
      if (grammar)
        paint(start, start + firstWordLength(text.slice(mark.start + start, mark.start + end)), "new-grammar");
      if (key === openCause && end - start < classes.length) paint(start, end, word ? "open open-word" : "open");
    }
  }
  return classes;
}

function runs(text, classes) {
  const found = [];
  for (let start = 0, end = 1; end <= text.length; end++) {
    if (end === text.length || classes[end] !== classes[start]) {
      found.push([classes[start], text.slice(start, end)]);
      start = end;
    }
  }
  return found;
}

// An unedited passage has the same runs at every keystroke.
const knownRuns = new WeakMap();

function markedRuns(text, mark, from, to, openCause) {
  if (!knownRuns.has(mark)) knownRuns.set(mark, new Map());
  const [known, key] = [knownRuns.get(mark), `${from - mark.start} ${openCause}`];
  if (!known.has(key))
    known.set(key, runs(text.slice(from, to), causeClasses(text, mark, openCause).slice(from - mark.start)));
  return known.get(key);
}

function className(mark, from, chosen) {
  const look = mark.index === undefined ? "passage" : `sentence shade-${shade(mark.passage.score)}`;
  const state = mark.edited ? " edited" : mark.barrier ? " barrier" : "";
  return `${look}${state}${from === mark.start ? " first" : ""}${mark === chosen ? " chosen" : ""}`;
}

/** Each line as a list of `[class, content]`, where content is a string or again such a list. */
function describeLines(text, marks, chosen, openCause, [low, high]) {
  const isDetailed = (mark) =>
    !mark.edited && mark.causes.length && (mark === chosen || (low <= mark.position && mark.position <= high));
  let lineStart = 0,
    next = 0;
  return text.split("\n").map((line) => {
    const lineEnd = lineStart + line.length,
      pieces = [];
    let position = lineStart;
    for (; next < marks.length && marks[next].start <= lineEnd; next++) {
      const mark = marks[next];
      const from = Math.max(mark.start, position),
        to = Math.min(mark.end, lineEnd);
      if (from < to) {
        const words = text.slice(from, to);
        const content = isDetailed(mark) ? markedRuns(text, mark, from, to, mark === chosen && openCause) : words;
        pieces.push(["", text.slice(position, from)], [className(mark, from, chosen), content]);
        position = to;
      }
      if (mark.end > lineEnd) break;
    }
    pieces.push(["", text.slice(position, lineEnd)]);
    lineStart = lineEnd + 1;
    return pieces;
  });
}

function drawPiece([name, content]) {
  const children = typeof content === "string" ? content : content.map(drawPiece);
  return name ? h("span", { class: name }, children) : new Text(content);
}

/**
 * Gives `parent` a node for each item. An item that was drawn before keeps its node, which keeps typing in a
 * long text quick. `draw` makes the others, and may reuse an entry that is no longer needed.
 */
function redraw(parent, drawn, items, draw) {
  const byKey = Map.groupBy(drawn, ({ key }) => key);
  const keys = items.map((item) => JSON.stringify(item));
  const kept = keys.map((key) => byKey.get(key)?.shift());
  const spare = [...byKey.values()].flat();
  const entries = items.map((item, i) => kept[i] ?? { key: keys[i], ...draw(item, spare) });
  for (const { node } of spare) node.remove();
  let standing = parent.firstChild;
  for (const { node } of entries) {
    if (node === standing) standing = standing.nextSibling;
    else parent.insertBefore(node, standing);
  }
  return entries;
}

function drawLine(pieces, spareLines) {
  const { node, drawn } = spareLines.shift() ?? { node: h("div"), drawn: [] };
  return { node, drawn: redraw(node, drawn, pieces, (piece) => ({ node: drawPiece(piece) })) };
}

export function createBackdrop() {
  const element = h("div.backdrop", { "aria-hidden": "true", lang: "de" });
  let drawn = [],
    detailed = [0, 0];

  function update(text, marks, chosen, openCause) {
    drawn = redraw(element, drawn, describeLines(text, marks, chosen, openCause, detailed), drawLine);
  }

  /** Notes which passages are in a view, and says whether their words have yet to be drawn. */
  function follow(view) {
    const starts = element.querySelectorAll(".first");
    const from = (edge) => bisect(starts, (start) => start.getBoundingClientRect().top > edge);
    const [low, high] = [Math.max(0, from(view.top) - 1), from(view.bottom)];
    if (detailed[0] <= low && high <= detailed[1]) return false;
    detailed = [low - PASSAGES_AROUND_VIEW, high + PASSAGES_AROUND_VIEW];
    return true;
  }

  return { element, update, follow };
}
