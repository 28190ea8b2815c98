// Saving the draft as a version, and settling a conflict with someone else's save.

import { path } from "../api.js";
import { chosen, clearNotice } from "../notices.js";
import { me } from "../session.js";
import { t } from "../wording.js";
import { belongsTo } from "./original.js";
import { readSaved, relabel, saveVersion, titleFrom } from "./saved.js";
import { showAddress } from "./work.js";

/** Gives the function that saves. */
export function createSaving({ work, editor, title, checker, signal, view }) {
  let saving = false;

  async function save() {
    if (me.read_only || saving || !editor.text.trim()) return;
    if (work.older) view.leaveOlder();
    clearNotice();
    title.value = title.value.trim() || titleFrom(editor.text);
    const snapshot = editor.snapshot(),
      content = { title: title.value, text: snapshot.text, layout: work.layout };
    saving = true;
    view.showState(t("state.saving"));
    try {
      if (work.id && content.text === work.saved.text) {
        await relabel(work.id, { title: content.title });
        work.saved = { ...work.saved, ...content };
        return signal.aborted || view.changed();
      }
      if (belongsTo(work.original, content.text) && work.original.text !== content.text) {
        await saveAsVersion({ title: content.title, text: work.original.text, layout: work.original.layout });
      }
      await saveAsVersion(content);
      if (!signal.aborted) checker.follow(snapshot, () => work.saved.jobId);
    } catch (error) {
      if (error.code !== "newer_version" || signal.aborted) view.fail(error, save, { resumes: true });
      else settleConflict().catch(view.fail);
    } finally {
      saving = false;
    }
  }

  /** The save goes on when the teacher turns to another page, but then leaves the page alone. */
  async function saveAsVersion(content) {
    const fields = {
      document_id: work.id,
      title: content.title,
      base_version: work.id && work.base,
      draft_id: work.draftId,
    };
    const job = await saveVersion(fields, { ...content, file: work.upload?.text === content.text && work.upload.file });
    [work.id, work.base, work.original] = [job.document_id, job.version, null];
    work.saved = {
      ...content,
      version: job.version,
      jobId: job.id,
      imported: work.saved.imported,
      edited: work.saved.imported,
    };
    if (signal.aborted) return work.drafts.read()?.text === content.text && work.drafts.keep(null);
    work.drafts.moveTo(work.id);
    showAddress(path`#/texts/${work.id}`);
    view.keep();
  }

  /** Someone else has saved the text meanwhile. Neither answer loses a wording. */
  async function settleConflict() {
    const newer = await readSaved(work.id, signal);
    const answers = { mine: t("bench.save_anyway"), theirs: t("bench.open_newer") };
    const answer = await chosen(t("bench.newer_question", { n: newer.version }), answers);
    if (!answer) return view.showState();
    work.saved = newer;
    if (answer === "mine") {
      work.base = newer.version;
      return save();
    }
    work.drafts.setAside();
    view.replaceDraft(work.saved);
    view.showSaved();
  }

  return save;
}
