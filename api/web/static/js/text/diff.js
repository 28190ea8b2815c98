// Which words of a rewritten sentence are gone, and which are new.

const WORD_OR_OTHER = /[\p{L}\p{M}\p{N}]+|\s+|[^\s\p{L}\p{M}\p{N}]+/gu;

function runs(tokens, kept) {
  const found = [];
  tokens.forEach((token, i) => {
    const changed = token.trim() ? !kept.has(i) : i > 0 && !kept.has(i - 1) && !kept.has(i + 1);
    if (found.at(-1)?.changed === changed) found.at(-1).text += token;
    else found.push({ changed, text: token });
  });
  return found;
}

/** Each sentence as runs of `{text, changed}`, by the longest common sequence of words. */
export function diffWords(before, after) {
  const [a, b] = [before, after].map((text) => text.match(WORD_OR_OTHER) ?? []);
  const same = (i, j) => a[i] === b[j] && a[i].trim();
  const common = Array.from({ length: a.length + 1 }, () => new Uint16Array(b.length + 1));
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      common[i][j] = same(i, j) ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
    }
  }
  const [keptA, keptB] = [new Set(), new Set()];
  for (let i = 0, j = 0; i < a.length && j < b.length;) {
    if (same(i, j)) {
      keptA.add(i++);
      keptB.add(j++);
    } else if (common[i + 1][j] >= common[i][j + 1]) i++;
    else j++;
  }
  return [runs(a, keptA), runs(b, keptB)];
}
