// The shading. It is drawn on an invisible copy of the draft that lies exactly behind the text area, so that
// nothing ever touches the text area's content, caret or undo history.

import { h } from "../dom.js";
import { shade } from "../figures/scale.js";

/** For each character of the chosen sentence, how its reasons mark it. */
function reasonClasses(text, mark, openReason) {
  const classes = Array(mark.end - mark.start).fill("");
  const paint = (spans, name) => {
    for (const [start, end] of spans) if (end - start < classes.length) classes.fill(name, start, end);
  };
  // Whole clauses are marked only while their reason is open, or they would hide the words.
  const isOneWord = ([start, end]) => !/\s/.test(text.slice(mark.start + start, mark.start + end));
  paint(mark.spans.flat().filter(isOneWord), "word");
  paint(mark.spans[openReason] ?? [], "word open");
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

function className(mark, from, chosen) {
  const { score, barrier } = mark.sentence;
  const look = mark.edited ? "edited" : `shade-${shade(score)}${barrier ? " barrier" : ""}`;
  return `sentence ${look}${from === mark.start ? " first" : ""}${mark === chosen ? " chosen" : ""}`;
}

/** Each line as a list of `[class, content]`, where content is a string or again such a list. */
function describeLines(text, marks, chosen, openReason) {
  const classes = chosen && !chosen.edited && reasonClasses(text, chosen, openReason);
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
        const content = mark === chosen && classes ? runs(words, classes.slice(from - mark.start)) : words;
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
  let drawn = [];

  function update(text, marks, chosen, openReason) {
    drawn = redraw(element, drawn, describeLines(text, marks, chosen, openReason), drawLine);
  }

  return { element, update };
}
