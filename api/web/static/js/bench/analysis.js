// The editor and everything that shows its result, kept pointing at the same sentence.

import { h } from "../dom.js";
import { createProfile } from "../figures/profile.js";
import { createEditor } from "../text/editor.js";
import { createFindings, verdictLines } from "./findings.js";
import { createSentencePanel } from "./sentence.js";

export function createAnalysis(onEdit) {
  let result = null;

  const editor = createEditor({
    onEdit,
    onChoose(mark) {
      panel.show(mark, result?.summary);
      findings.highlight(mark?.index);
      profile.highlight(mark?.index);
    },
  });
  const panel = createSentencePanel({ onStep, onReason: editor.markReason });
  const findings = createFindings(panel.element, rewrite);
  const profile = createProfile(rewrite);
  const announcement = h("p.unseen", { role: "status" });

  function onStep(by) {
    const count = result.sentences.length;
    editor.goTo(((editor.chosen?.index ?? Math.min(0, -by)) + by + count) % count);
  }

  function rewrite(index) {
    editor.goTo(index);
    editor.focus();
    editor.element.scrollIntoView({ block: "nearest" });
  }

  function show(newResult, snapshot) {
    result = newResult;
    findings.show(result);
    profile.show(result);
    editor.show(result, snapshot);
    announcement.textContent = result ? verdictLines(result.summary).join(". ") : "";
  }

  function load(text, caret) {
    editor.load(text, caret);
    show(null, editor.snapshot());
  }

  /** Without an index, the hardest barrier. */
  function goTo(index = result?.summary.barriers[0]) {
    if (result?.sentences[index]) editor.goTo(index);
  }

  return { editor, profile: profile.element, findings: findings.element, announcement, show, load, goTo };
}
