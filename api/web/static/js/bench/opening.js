// Opening a file: the service reads it, and its text takes the draft's place.

import { call, submission } from "../api.js";
import { openDraft, randomId } from "../drafts.js";
import { requireSize } from "../files.js";
import { chosen, clearNotice, confirmed } from "../notices.js";
import { me } from "../session.js";
import { resultOf } from "../target.js";
import { config, t } from "../wording.js";
import { layoutOf } from "./layout.js";
import { NOTHING_SAVED, showAddress } from "./work.js";

/** Gives the function that opens a file. `onNewText` hears that the file becomes a text of its own. */
export function createOpening({ work, editor, title, checker, signal, view }, { onNewText, onOpened }) {
  async function openFile(file) {
    clearNotice();
    view.showState(t("state.reading"));
    try {
      requireSize(file, config.document);
      const body = submission({ file, draft: true, priority: "interactive", draft_id: `${work.draftId}-file` });
      const job = await call("POST", "v1/jobs", { body, signal });
      const result = await resultOf(job.id, signal);
      if (!(await makeRoomFor(file))) return view.showState();
      const opened = { text: result.text.replace(/\r\n?/g, "\n"), layout: layoutOf(result) };
      view.replaceDraft({
        ...opened,
        original: opened,
        title: (work.id && title.value) || file.name.replace(/\.\w+$/, ""),
      });
      work.upload = { file, text: editor.text };
      checker.show(job.id, result, editor.snapshot());
      onOpened();
    } catch (error) {
      view.fail(error, () => openFile(file), { about: file.name });
    }
  }

  async function makeRoomFor(file) {
    const answers = { own: t("bench.as_new_text"), next: t("bench.as_next_version") };
    const answer =
      work.id && !me.read_only
        ? await chosen(t("bench.file_question", { name: file.name, title: work.saved.title }), answers)
        : work.id
          ? "own"
          : "next";
    if (answer === "own") {
      work.older = null;
      onNewText();
      work.drafts = await openDraft();
      work.drafts.setAside();
      [work.id, work.saved, work.draftId] = [undefined, NOTHING_SAVED, randomId()];
      showAddress("#/");
      return true;
    }
    return answer && (editor.text === work.saved.text || confirmed(t("bench.replace_question"), t("bench.replace")));
  }

  return openFile;
}
