// What a file's lines were there: headings, footers, cells. The editor has only their words.
import { config } from "../wording.js";

/** `[line, kind]` for each line of a file's result that plain text would be read otherwise. */
export function layoutOf({ text, skipped, sentences }) {
  const lines = new Set(text.split("\n").map((line) => line.trim()));
  const kinds = new Map(skipped.map(({ text, kind }) => [text, kind === "list_fragment" ? "list_item" : kind]));
  // A sentence without a full stop would pass for a heading.
  for (const { text } of sentences) kinds.set(text, /[\p{L}\p{N}]$/u.test(text) ? "list_item" : null);
  return [...kinds].filter(([line, kind]) => lines.has(line) && config.line_kinds.includes(kind));
}

/** From a version's `line_kinds`. */
export function layoutFrom(text, lineKinds) {
  const lines = text.split("\n");
  return Object.entries(lineKinds ?? {}).map(([number, kind]) => [lines[number]?.trim(), kind]);
}

/** The `line_kinds` to send with a text, or null. */
export function lineKinds(text, layout) {
  const kinds = new Map(layout);
  const found = text
    .split("\n")
    .flatMap((line, number) => (kinds.has(line.trim()) ? [[number, kinds.get(line.trim())]] : []));
  return found.length ? Object.fromEntries(found) : null;
}

function lineAt(text, position) {
  const end = text.indexOf("\n", position);
  return text.slice(position && text.lastIndexOf("\n", position - 1) + 1, end < 0 ? undefined : end).trim();
}

/** A line keeps its kind while it is edited. Its earlier wording does too, for undo. */
export function layoutAfter(layout, before, after, { start, oldEnd, newEnd }) {
  if (`${before.slice(start, oldEnd)}${after.slice(start, newEnd)}`.includes("\n")) return layout;
  const kinds = new Map(layout),
    [old, edited] = [lineAt(before, start), lineAt(after, start)];
  return kinds.has(old) && edited ? [...kinds.set(edited, kinds.get(old))] : layout;
}
