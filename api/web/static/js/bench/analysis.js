// The editor and everything that shows its result, kept pointing at the same sentence.

import { h } from "../dom.js";
import { createProfile } from "../figures/profile.js";
import { verdictLines } from "../figures/verdict.js";
import { clearUndo, offerUndo } from "../notices.js";
import { createEditor } from "../text/editor.js";
import { t } from "../wording.js";
import { createFindings } from "./findings.js";
import { createSentencePanel } from "./sentence.js";

/** The first barrier, or else the sentence with the highest score. */
function hardestOf({ summary, sentences }) {
  const highest = sentences.findIndex(({ score }) => score === summary.score.max);
  return summary.barriers[0] ?? (sentences.length ? Math.max(0, highest) : undefined);
}

/** `teaching()` gives a function that makes words or grammar known to the class, if there is one to change. */
export function createAnalysis({ onEdit, onRewritten, teaching }) {
  let result = null;

  const actions = () => ({ onCause: goToCause, onKnown: teaching() });
  const editor = createEditor({
    onEdit(before, edit) {
      clearUndo();
      onEdit(before, edit);
    },
    onChoose(mark, openCause) {
      panel.show(mark, openCause, result?.summary, actions());
      findings.highlight(mark?.index);
      profile.highlight(mark?.index);
    },
    onWord: ({ lemma }) => teaching()?.({ words: [lemma] }, lemma),
  });
  const panel = createSentencePanel({ onStep, onOpen: editor.markCause, onRewrite });
  const findings = createFindings(panel.element, pick, (tab) => (editor.element.dataset.shows = tab));
  const profile = createProfile(pick);
  const announcement = h("p.unseen", { role: "status" });

  function onStep(by) {
    const count = result.sentences.length;
    editor.goTo(((editor.chosen?.index ?? Math.min(0, -by)) + by + count) % count);
  }

  function onRewrite(mark, words) {
    editor.rewrite(mark, words);
    editor.focus();
    onRewritten();
    offerUndo(t("rewrite.applied"), () => (editor.undo(), editor.focus(), onRewritten()));
  }

  function pick(index) {
    findings.openSentences();
    editor.goTo(index);
    editor.focus();
    editor.element.scrollIntoView({ block: "nearest" });
  }

  function goToCause(key) {
    editor.goToCause(key);
    editor.element.scrollIntoView({ block: "nearest" });
  }

  function show(newResult, snapshot) {
    result = newResult;
    findings.show(result, actions());
    profile.show(result);
    editor.show(result, snapshot, result ? hardestOf(result) : undefined);
    announcement.textContent = result ? verdictLines(result.summary).join(". ") : "";
  }

  function load(text, caret) {
    clearUndo();
    editor.load(text, caret);
    show(null, editor.snapshot());
  }

  /** Without an index, the hardest sentence. */
  function goTo(index = result && hardestOf(result)) {
    if (result?.sentences[index]) editor.goTo(Number(index));
  }

  return {
    editor,
    profile: profile.element,
    findings: findings.element,
    verdict: findings.verdict,
    announcement,
    show,
    load,
    goTo,
    get result() {
      return result;
    },
  };
}
