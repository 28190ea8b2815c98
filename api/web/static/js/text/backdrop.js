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
  let lineStart = 0, next = 0;
  return text.split("\n").map((line) => {
    const lineEnd = lineStart + line.length, pieces = [];
    let position = lineStart;
    for (; next < marks.length && marks[next].start <= lineEnd; next++) {
      const mark = marks[next];
      const from = Math.max(mark.start, position), to = Math.min(mark.end, lineEnd);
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

function draw(content) {
  if (typeof content === "string") return content;
  return content.map(([name, inner]) => (name ? h("span", { class: name }, draw(inner)) : draw(inner)));
}

export function createBackdrop() {
  const element = h("div.backdrop", { "aria-hidden": "true", lang: "de" });
  let drawn = [];

  /** Redraws only the lines that differ, which keeps typing in a long text quick. */
  function update(text, marks, chosen, openReason) {
    const lines = describeLines(text, marks, chosen, openReason);
    const spare = Map.groupBy(drawn, ({ key }) => key);
    drawn = lines.map((pieces) => {
      const key = JSON.stringify(pieces);
      return spare.get(key)?.shift() ?? { key, node: h("div", null, draw(pieces)) };
    });
    for (const { node } of [...spare.values()].flat()) node.remove();
    let standing = element.firstChild;
    for (const { node } of drawn) {
      if (node === standing) standing = standing.nextSibling;
      else element.insertBefore(node, standing);
    }
  }

  return { element, update };
}
