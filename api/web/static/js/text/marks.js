// A mark is where a sentence, or another passage with new words, stands in the draft. Marks move along while
// the teacher types.

import { align } from "./align.js";
import { passagesOf } from "./passages.js";

/** The `places` of each cause are its spans in the draft, counted from the mark's start. */
export function placeMarks(result, typed) {
  const locate = align(result.text, typed);
  return passagesOf(result).map(({ passage, index, causes }, position) => {
    const [start, end] = locate([passage.start, passage.end]);
    for (const cause of causes) cause.places = cause.spans.map((span) => locate(span).map((offset) => offset - start));
    // Without a verdict, no sentence is held against the text.
    const barrier = passage.barrier && result.summary.fits !== null;
    return { position, index, passage, barrier, causes, start, end, edited: false };
  });
}

/** What was replaced. The caret settles which of two equal letters is the new one. */
export function findEdit(before, after, caret) {
  let tail = 0;
  const longestTail = Math.min(before.length, after.length - caret);
  while (tail < longestTail && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  let start = 0;
  const longestHead = Math.min(before.length, after.length) - tail;
  while (start < longestHead && before[start] === after[start]) start++;
  return { start, oldEnd: before.length - tail, newEnd: after.length - tail };
}

export function moveMarks(marks, { start, oldEnd, newEnd }) {
  const shift = newEnd - oldEnd;
  for (const mark of marks) {
    if (mark.end <= start) continue;
    if (mark.start < oldEnd) mark.edited = true;
    if (mark.start > start || mark.start >= oldEnd) mark.start = Math.max(mark.start + shift, newEnd);
    mark.end = Math.max(mark.end + shift, newEnd);
  }
}

export function markAt(marks, position) {
  return marks.findLast((mark) => mark.start <= position && position <= mark.end && mark.start < mark.end);
}

/** The entry of the new word at a position. */
export function wordAt(marks, position) {
  const mark = markAt(marks, position);
  const holds = ([start, end]) => start <= position - mark.start && position - mark.start <= end;
  return mark && !mark.edited && mark.causes.find(({ word, places }) => word && places.some(holds))?.word;
}
