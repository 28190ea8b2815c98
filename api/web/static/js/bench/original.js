// The text as it was pasted or opened. The first save keeps it as a version, so that the history starts there.
const SHORTEST_PASTE = 20;
const SHARED_WORDS = 0.3;

const wordsOf = (text) => new Set(text.toLowerCase().match(/\p{L}{4,}/gu));

function isRewriteOf(original, text) {
  const [before, after] = [wordsOf(original.text), wordsOf(text)];
  return [...after].filter((word) => before.has(word)).length >= SHARED_WORDS * after.size;
}

/** `{text, layout?, cleared?}` or null, after an edit. */
export function originalAfter(original, before, after, { start, oldEnd, newEnd }) {
  if (!after.trim()) return original && { ...original, cleared: true };
  if (newEnd - start < SHORTEST_PASTE) return original;
  const addsToPaste = original?.text === before && oldEnd === start && !original.layout;
  return addsToPaste || !belongsTo(original, after) ? { text: after } : original;
}

/** Once the editor was emptied, what follows may be another text altogether. */
export const belongsTo = (original, text) => Boolean(original) && (!original.cleared || isRewriteOf(original, text));
