// A mark is where a scored sentence stands in the draft. Marks move along while the teacher types.

import { align } from "./align.js";

/** One mark for each sentence of the result. The spans of its reasons count from the mark's start. */
export function placeMarks(result, typed) {
  const locate = align(result.text, typed);
  return result.sentences.map((sentence, index) => {
    const [start, end] = locate([sentence.start, sentence.end]);
    const spans = sentence.reasons.map((reason) =>
      reason.spans.map((span) => locate(span).map((offset) => offset - start)),
    );
    return { index, sentence, start, end, spans, edited: false };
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
