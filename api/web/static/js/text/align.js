// Finding a result's offsets in the text as it was typed.
//
// A result counts code points in the extracted text, which may have other line breaks, no soft hyphens and
// composed umlauts. The editor counts UTF-16 units in the typed text. Both are reduced to the characters
// that extraction keeps, and those are matched up.

const IGNORED = /[\s\p{M}\p{Cf}\p{Cc}\p{Pd}]/gu;
const ATTACHED = /\p{M}/u;
const PROBE = 6;
const MOST_ADDED = 40;
const MOST_REMOVED = 2000;

// A text has few different characters, and normalising each of them anew was most of the work.
const reduced = new Map();

function unitsOf(character) {
  if (!reduced.has(character)) reduced.set(character, character.normalize("NFKD").replace(IGNORED, ""));
  return reduced.get(character);
}

function skeleton(text, widthOf) {
  const kept = [],
    from = [],
    to = [],
    before = [];
  let position = 0;
  for (const character of text) {
    const end = position + widthOf(character);
    before[position] = kept.length;
    const units = unitsOf(character);
    for (let unit = 0; unit < units.length; unit++) {
      kept.push(units[unit]);
      from.push(position);
      to.push(end);
    }
    if (!units && to.at(-1) === position && ATTACHED.test(character)) to[to.length - 1] = end;
    position = end;
  }
  before[position] = kept.length;
  return { text: kept.join(""), from, to, before };
}

/** How much to pass over in each text until they agree again. */
function gap(extracted, typed, i, j) {
  const ahead = typed.slice(j, j + MOST_REMOVED);
  let best = null;
  for (let added = 0; added <= MOST_ADDED; added++) {
    const probe = extracted.slice(i + added, i + added + PROBE);
    const removed = probe ? ahead.indexOf(probe) : ahead.length;
    if (removed >= 0 && (!best || added + removed < best[0] + best[1])) best = [added, removed];
  }
  return best ?? [MOST_ADDED, 0];
}

/** Gives a function from a span of `extractedText` to the same span of `typedText`. */
export function align(extractedText, typedText) {
  const extracted = skeleton(extractedText, () => 1);
  const typed = skeleton(typedText, (character) => character.length);
  const first = [],
    last = [];
  for (let i = 0, j = 0; i < extracted.text.length;) {
    const [added, removed] = extracted.text[i] === typed.text[j] ? [1, 1] : gap(extracted.text, typed.text, i, j);
    for (const end = i + added; i < end; i++) {
      first.push(j);
      last.push(j + removed - 1);
    }
    j += removed;
  }
  return ([start, end]) => {
    const from = typed.from[first[extracted.before[start]]] ?? typedText.length;
    return [from, Math.max(from, typed.to[last[extracted.before[end] - 1]] ?? 0)];
  };
}
