// A result's sentences and skipped passages, each with what makes it hard for the target.

import { config } from "../wording.js";

export const wordKey = (lemma) => `word:${lemma}`;

const hardestFirst = (entries) =>
  entries.toSorted((a, b) => config.levels.indexOf(b.level) - config.levels.indexOf(a.level));

/** The entries of `vocabulary` and `grammar` above the target. A result of an older model has none. */
export function newThings({ summary, vocabulary = [], grammar = [] }) {
  const [lemmas, codes] = [new Set(summary.new_words), new Set(summary.new_grammar)];
  return {
    words: hardestFirst(vocabulary.filter(({ lemma }) => lemmas.has(lemma))),
    grammar: hardestFirst(grammar.filter(({ code }) => codes.has(code))),
  };
}

/** The first position from which `holds` is true of every item. */
export function bisect(items, holds) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

/**
 * `{passage, index, causes}` in reading order. Only a sentence has an `index`. A cause has a `key` and `spans`,
 * and is a new `word`, or else new `grammar`, a `reason` or both.
 */
export function passagesOf(result) {
  const all = [
    ...result.sentences.map((passage, index) => ({ passage, index, causes: [] })),
    ...result.skipped.map((passage) => ({ passage, causes: [] })),
  ].sort((a, b) => a.passage.start - b.passage.start);

  function causeIn({ causes }, key) {
    if (!causes.some((cause) => cause.key === key)) causes.push({ key, spans: [] });
    return causes.find((cause) => cause.key === key);
  }
  function add(kind, key, entry) {
    for (const span of entry.spans) {
      const holder = all[bisect(all, ({ passage }) => passage.end > span[0])];
      if (holder?.passage.start <= span[0]) Object.assign(causeIn(holder, key), { [kind]: entry }).spans.push(span);
    }
  }

  const { words, grammar } = newThings(result);
  for (const entry of words) add("word", wordKey(entry.lemma), entry);
  for (const entry of grammar) add("grammar", entry.code, entry);
  for (const holder of all) {
    for (const reason of holder.passage.reasons ?? []) {
      const cause = Object.assign(causeIn(holder, reason.code), { reason });
      if (!cause.spans.length) cause.spans = reason.spans;
    }
  }
  return all.filter(({ index, causes }) => index !== undefined || causes.length);
}
