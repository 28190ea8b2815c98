// The workbench: write or open a text, check it, rewrite it, save it.

import { call, path, submission } from "../api.js";
import { createAnalysis } from "../bench/analysis.js";
import { createChecker } from "../bench/checker.js";
import { offerHandout } from "../bench/handout.js";
import { layoutAfter, layoutOf, lineKinds } from "../bench/layout.js";
import { belongsTo, originalAfter } from "../bench/original.js";
import { readSaved, readVersion, relabel, saveVersion, titleFrom } from "../bench/saved.js";
import { button, fileButton, h, menu, outsideLink } from "../dom.js";
import { openDraft, randomId } from "../drafts.js";
import { download, fetchReport, print, requireSize } from "../files.js";
import { pageInLms } from "../lms.js";
import { rememberBench } from "../masthead.js";
import { chosen, clearNotice, clearOutage, confirmed, offerUndo, report } from "../notices.js";
import { me } from "../session.js";
import { adoptTarget, classAddress, editableClass, resultOf, target, targetChooser, targetFields } from "../target.js";
import { config, percent, t } from "../wording.js";

const NOTHING_SAVED = { title: "", text: "" };

export async function benchView({ id, query, signal }) {
  let drafts = await openDraft(id),
    saved = NOTHING_SAVED,
    upload = null,
    saving = false,
    // What the draft has besides its title and text. `base` is the version that it started from.
    layout,
    original,
    base,
    draftId;
  const draft = drafts.read();
  try {
    if (id) saved = await readSaved(id, signal);
  } catch (error) {
    if (!draft || error.status !== 404) throw error;
    id = undefined;
  }
  const askedVersion = id && Number(query.get("version"));
  // An older version that is on view. It becomes a draft only once it is edited.
  let older = askedVersion && askedVersion !== saved.version && (await readVersion(id, askedVersion, signal));
  // Without the server, a draft can still be written.
  await adoptTarget(signal, Object.fromEntries(query), saved.target).catch((error) => {
    if (error.code !== "unreachable") throw error;
  });

  const analysis = createAnalysis({
    onEdit(before, edit) {
      layout = layoutAfter(layout, before, editor.text, edit);
      if (!id) original = originalAfter(original, before, editor.text, edit);
      changed();
      checker.checkSoon();
    },
    onRewritten: check,
    teaching: () => editableClass() && makeKnown,
  });
  const { editor } = analysis;
  const checker = createChecker({
    editor,
    signal,
    draftFields: (text) => ({ document_id: id, draft_id: draftId, line_kinds: lineKinds(text, layout) }),
    onWaiting: (job) =>
      showState(
        job?.state === "queued"
          ? t("state.queued")
          : t("state.checking") + (job?.progress ? ` ${percent(job.progress)}` : ""),
      ),
    onResult(result, snapshot) {
      analysis.show(result, snapshot);
      clearOutage();
      showState();
    },
    onProblem: (error) => fail(error, check, { resumes: true }),
  });

  const plain = { class: "plain" };
  const title = h("input.title", {
    "aria-label": t("bench.title"),
    placeholder: t("bench.untitled"),
    maxlength: 200,
    oninput: changed,
  });
  const status = h("span.status.quiet");
  const historyLink = h("a.button.plain", null, t("history.title"));
  const newLink = h("a.button.plain", { href: "#/" }, t("bench.new"));
  const lmsLink =
    outsideLink(t("course.in_lms"), pageInLms(saved), { class: "button plain" }) || h("span", { hidden: true });
  const discardButton = button(t("bench.discard"), discard, plain);
  const otherButton = button(t("bench.other_draft"), openOther, plain);
  const reportButtons = h(
    "span.exports",
    null,
    button(t("worksheet.title"), handOut, plain),
    menu(
      t("export.report_menu"),
      [
        button(t("export.print"), () => exportReport(print)),
        button(t("export.report"), () => exportReport(keepReport)),
      ],
      plain,
    ),
  );
  const olderBar = h(
    "div.row.spread.older",
    null,
    h("p", null, t("history.viewing", { n: askedVersion })),
    h(
      "div.row",
      null,
      h("a.button.plain", { href: path`#/texts/${id}` }, t("history.to_current")),
      !me.read_only && button(t("history.restore"), save),
    ),
  );
  const welcome = h("div.row.welcome", null, button(t("bench.sample"), useSample));

  const isUnsaved = () => editor.text !== saved.text || title.value !== saved.title;

  function showState(activity) {
    const empty = !editor.text;
    olderBar.hidden = !older;
    const state = older
      ? ""
      : isUnsaved()
        ? t("state.unsaved")
        : saved.version
          ? t("state.saved", { n: saved.version })
          : "";
    status.textContent = activity ?? state + (saved.edited && !isUnsaved() ? ` · ${t("state.not_in_lms")}` : "");
    otherButton.hidden = !drafts.countOthers() || Boolean(older);
    welcome.hidden = !empty;
    reportButtons.hidden = empty;
    discardButton.hidden = !isUnsaved() || Boolean(older);
    historyLink.hidden = newLink.hidden = !id;
    historyLink.href = path`#/texts/${id}/history`;
  }

  function keep() {
    const kept = { title: title.value, text: editor.text, caret: editor.caret, layout, original, base, draftId };
    drafts.keep(isUnsaved() ? kept : null);
  }

  function changed() {
    if (older && editor.text !== older.text) leaveOlder();
    if (!older) keep();
    showState();
  }

  /** What is on view takes the draft's place, which stays among the other drafts. */
  function leaveOlder() {
    older = null;
    drafts.setAside();
    showAddress(path`#/texts/${id}`);
  }

  async function onTarget() {
    showAddress(`${id ? path`#/texts/${id}` : "#/"}${older ? `?version=${askedVersion}` : ""}`);
    check();
    if (id && !me.read_only) await relabel(id, { profile: null, ...targetFields() }).catch(fail);
  }

  /** `known` has `words` or `grammar`, and `name` says what it is. */
  async function makeKnown({ words = [], grammar = [] }, name) {
    const { profile } = target;
    const change = (body) =>
      call("PATCH", classAddress(profile), { body }).then(
        () => (signal.aborted || check(), true),
        (error) => fail(error, () => change(body)),
      );
    if (!(await change({ add_words: words, add_grammar: grammar })) || signal.aborted) return;
    offerUndo(t("class.now_known", { name, profile }), () => change({ remove_words: words, remove_grammar: grammar }));
  }

  function fail(error, retry, options) {
    if (signal.aborted) return;
    showState();
    report(error, { ...options, retry, keepsDraft: isUnsaved() });
  }

  function replaceDraft(content) {
    checker.stop();
    title.value = content.title;
    ({ layout = [], original = null, base = saved.version, draftId = draftId ?? randomId() } = content);
    analysis.load(content.text, content.caret);
    changed();
  }

  function check() {
    clearNotice();
    return checker.check();
  }

  async function useSample() {
    replaceDraft({
      title: title.value || t("bench.sample_title"),
      text: config.sample,
      original: !id && { text: config.sample },
    });
    editor.focus();
    if ((await check()) && !editor.caret) analysis.goTo();
  }

  async function makeRoomFor(file) {
    const answers = { own: t("bench.as_new_text"), next: t("bench.as_next_version") };
    const answer =
      id && !me.read_only
        ? await chosen(t("bench.file_question", { name: file.name, title: saved.title }), answers)
        : id
          ? "own"
          : "next";
    if (answer === "own") {
      older = null;
      lmsLink.hidden = true;
      drafts = await openDraft();
      drafts.setAside();
      [id, saved, draftId] = [undefined, NOTHING_SAVED, randomId()];
      showAddress("#/");
      return true;
    }
    return answer && (editor.text === saved.text || confirmed(t("bench.replace_question"), t("bench.replace")));
  }

  function showAddress(address) {
    history.replaceState(history.state, "", address);
    rememberBench(address.split("?")[0]);
  }

  function openOther() {
    drafts.switchToOther();
    replaceDraft(drafts.read() ?? saved);
    check();
  }

  /** The save goes on when the teacher turns to another page, but then leaves the page alone. */
  async function saveAsVersion(content) {
    const fields = { document_id: id, title: content.title, base_version: id && base, draft_id: draftId };
    const job = await saveVersion(fields, { ...content, file: upload?.text === content.text && upload.file });
    [id, base, original] = [job.document_id, job.version, null];
    saved = { ...content, version: job.version, jobId: job.id, imported: saved.imported, edited: saved.imported };
    if (signal.aborted) return drafts.read()?.text === content.text && drafts.keep(null);
    drafts.moveTo(id);
    showAddress(path`#/texts/${id}`);
    keep();
  }

  /** Someone else has saved the text meanwhile. Neither answer loses a wording. */
  async function settleConflict() {
    const newer = await readSaved(id, signal);
    const answers = { mine: t("bench.save_anyway"), theirs: t("bench.open_newer") };
    const answer = await chosen(t("bench.newer_question", { n: newer.version }), answers);
    if (!answer) return showState();
    saved = newer;
    if (answer === "mine") {
      base = newer.version;
      return save();
    }
    drafts.setAside();
    replaceDraft(saved);
    showSaved();
  }

  async function openFile(file) {
    clearNotice();
    showState(t("state.reading"));
    try {
      requireSize(file, config.document);
      const body = submission({ file, draft: true, priority: "interactive", draft_id: `${draftId}-file` });
      const job = await call("POST", "v1/jobs", { body, signal });
      const result = await resultOf(job.id, signal);
      if (!(await makeRoomFor(file))) return showState();
      const opened = { text: result.text.replace(/\r\n?/g, "\n"), layout: layoutOf(result) };
      replaceDraft({ ...opened, original: opened, title: (id && title.value) || file.name.replace(/\.\w+$/, "") });
      upload = { file, text: editor.text };
      checker.show(job.id, result, editor.snapshot());
      analysis.goTo();
    } catch (error) {
      fail(error, () => openFile(file), { about: file.name });
    }
  }

  async function save() {
    if (me.read_only || saving || !editor.text.trim()) return;
    if (older) leaveOlder();
    clearNotice();
    title.value = title.value.trim() || titleFrom(editor.text);
    const snapshot = editor.snapshot(),
      content = { title: title.value, text: snapshot.text, layout };
    saving = true;
    showState(t("state.saving"));
    try {
      if (id && content.text === saved.text) {
        await relabel(id, { title: content.title });
        saved = { ...saved, ...content };
        return signal.aborted || changed();
      }
      if (belongsTo(original, content.text) && original.text !== content.text) {
        await saveAsVersion({ title: content.title, text: original.text, layout: original.layout });
      }
      await saveAsVersion(content);
      if (!signal.aborted) checker.follow(snapshot, () => saved.jobId);
    } catch (error) {
      if (error.code !== "newer_version" || signal.aborted) fail(error, save, { resumes: true });
      else settleConflict().catch(fail);
    } finally {
      saving = false;
    }
  }

  function showSaved() {
    const { jobId, text } = older || saved;
    return jobId && editor.text === text ? checker.follow(editor.snapshot(), () => jobId) : check();
  }

  async function discard() {
    if (!(await confirmed(t("bench.discard_question"), t("bench.discard")))) return;
    replaceDraft(saved);
    editor.focus();
    showSaved();
  }

  const keepReport = (file) => download(file, `${title.value || t("report.title")}.html`);

  async function exportReport(deliver) {
    try {
      const jobId = await check();
      if (jobId) await deliver(await fetchReport({ job_id: jobId, title: title.value || titleFrom(editor.text) }));
    } catch (error) {
      fail(error, () => exportReport(deliver));
    }
  }

  async function handOut() {
    try {
      const jobId = await check();
      if (jobId) await offerHandout(jobId, analysis.result, title.value || titleFrom(editor.text));
    } catch (error) {
      fail(error, handOut);
    }
  }

  function onkeydown(event) {
    const action = (event.ctrlKey || event.metaKey) && !event.altKey && { Enter: check, s: save }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  function ondragover(event) {
    if (event.dataTransfer.types.includes("Files")) event.preventDefault();
  }

  function ondrop(event) {
    ondragover(event);
    if (event.dataTransfer.files.length) openFile(event.dataTransfer.files[0]);
  }

  const element = h(
    "div.bench",
    { ondragover, ondrop },
    h("h1.unseen", null, t("nav.bench")),
    h(
      "div.toolbar",
      null,
      title,
      targetChooser(onTarget),
      h(
        "div.row",
        null,
        button(t("bench.check"), check),
        !me.read_only && button(t("bench.save"), save, { class: "primary" }),
      ),
    ),
    analysis.verdict,
    h(
      "div.card.desk",
      null,
      h(
        "div.row.desk-bar",
        null,
        h(
          "div.row",
          null,
          newLink,
          fileButton(t("bench.open"), config.document.suffixes, openFile, plain),
          historyLink,
          lmsLink,
          reportButtons,
        ),
        h("div.row.state", null, status, otherButton, discardButton),
      ),
      olderBar,
      editor.element,
      welcome,
      analysis.profile,
    ),
    analysis.findings,
    analysis.announcement,
  );

  async function shown() {
    addEventListener("keydown", onkeydown, { signal });
    rememberBench(location.hash.split("?")[0] || "#/");
    replaceDraft(older ? { ...older, title: saved.title } : (draft ?? saved));
    const found = await showSaved();
    if (found && (older || !draft) && !editor.chosen && !editor.element.contains(document.activeElement))
      analysis.goTo(query.get("sentence") ?? undefined);
  }

  return { element, shown };
}
