// Undo by word. A browser's own history starts a step whenever the page changes, which here is at every letter.

const isSpace = (character) => /\s/.test(character ?? "");

function kindOf(inputType, inserted) {
  if (inputType === "insertCompositionText" || (inputType === "insertText" && inserted.length <= 2)) return "typing";
  return { deleteContentBackward: "backspace", deleteContentForward: "delete" }[inputType];
}

/** The two steps as one, if `next` goes on with the same word. */
function joined(last, next) {
  if (!last?.kind || last.kind !== next.kind) return null;
  const endsAtLast = next.start + next.removed.length === last.start + last.inserted.length;
  if (next.kind === "typing" && endsAtLast && next.start >= last.start) {
    const startsWord = !next.removed && isSpace(last.inserted.at(-1)) && !isSpace(next.inserted[0]);
    return !startsWord && { ...last, inserted: last.inserted.slice(0, next.start - last.start) + next.inserted };
  }
  if (next.kind === "backspace" && endsAtLast) {
    const startsWord = isSpace(last.removed[0]) && !isSpace(next.removed.at(-1));
    return !startsWord && { ...next, removed: next.removed + last.removed };
  }
  if (next.kind === "delete" && next.start === last.start) {
    const startsWord = isSpace(last.removed.at(-1)) && !isSpace(next.removed[0]);
    return !startsWord && { ...last, removed: last.removed + next.removed };
  }
  return null;
}

// A slice keeps its whole string alive, which would be a copy of the text for each step.
const copy = (text, start, end) => structuredClone(text.slice(start, end));

/** `replace(start, end, text)` changes the text without recording it. */
export function createUndo(replace) {
  const done = [],
    undone = [];

  function move(from, to, apply) {
    const step = from.pop();
    if (!step) return;
    to.push({ ...step, kind: null });
    if (done.length) done.at(-1).kind = null;
    apply(step);
  }

  return {
    record(before, after, { start, oldEnd, newEnd }, inputType) {
      const [removed, inserted] = [copy(before, start, oldEnd), copy(after, start, newEnd)];
      if (removed === inserted) return;
      const step = { start, removed, inserted, kind: kindOf(inputType, inserted) };
      const both = joined(done.at(-1), step);
      if (both) done.pop();
      done.push(both || step);
      undone.length = 0;
    },
    undo: () => move(done, undone, ({ start, removed, inserted }) => replace(start, start + inserted.length, removed)),
    redo: () => move(undone, done, ({ start, removed, inserted }) => replace(start, start + removed.length, inserted)),
  };
}
