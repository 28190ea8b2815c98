// The workbench: write or open a text, check it, rewrite it, save it.

import { call, path } from "../api.js";
import { createAnalysis } from "../bench/analysis.js";
import { createChecker } from "../bench/checker.js";
import { exportButtons } from "../bench/exports.js";
import { layoutAfter, lineKinds } from "../bench/layout.js";
import { createOpening } from "../bench/opening.js";
import { originalAfter } from "../bench/original.js";
import { relabel } from "../bench/saved.js";
import { createSaving } from "../bench/saving.js";
import { openWork, showAddress } from "../bench/work.js";
import { button, fileButton, h, outsideLink } from "../dom.js";
import { randomId } from "../drafts.js";
import { pageInLms } from "../lms.js";
import { rememberBench } from "../masthead.js";
import { clearNotice, clearOutage, confirmed, offerUndo, report } from "../notices.js";
import { me } from "../session.js";
import { adoptTarget, classAddress, editableClass, target, targetChooser, targetFields } from "../target.js";
import { config, percent, t } from "../wording.js";

export async function benchView({ id, query, signal }) {
  const askedVersion = Number(query.get("version"));
  const { draft, work } = await openWork(id, askedVersion, signal);
  // Without the server, a draft can still be written.
  await adoptTarget(signal, Object.fromEntries(query), work.saved.target).catch((error) => {
    if (error.code !== "unreachable") throw error;
  });

  const analysis = createAnalysis({
    onEdit(before, edit) {
      work.layout = layoutAfter(work.layout, before, editor.text, edit);
      if (!work.id) work.original = originalAfter(work.original, before, editor.text, edit);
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
    draftFields: (text) => ({ document_id: work.id, draft_id: work.draftId, line_kinds: lineKinds(text, work.layout) }),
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
    outsideLink(t("course.in_lms"), pageInLms(work.saved), { class: "button plain" }) || h("span", { hidden: true });
  const discardButton = button(t("bench.discard"), discard, plain);
  const otherButton = button(t("bench.other_draft"), openOther, plain);
  const reportButtons = exportButtons({ analysis, title, check, fail });
  const view = { showState, fail, changed, keep, leaveOlder, replaceDraft, showSaved };
  const bench = { work, editor, title, checker, signal, view };
  const save = createSaving(bench);
  const openFile = createOpening(bench, { onNewText: () => (lmsLink.hidden = true), onOpened: analysis.goTo });
  const olderBar = h(
    "div.row.spread.older",
    null,
    h("p", null, t("history.viewing", { n: askedVersion })),
    h(
      "div.row",
      null,
      h("a.button.plain", { href: path`#/texts/${work.id}` }, t("history.to_current")),
      !me.read_only && button(t("history.restore"), save),
    ),
  );
  const welcome = h("div.row.welcome", null, button(t("bench.sample"), useSample));

  const isUnsaved = () => editor.text !== work.saved.text || title.value !== work.saved.title;

  function showState(activity) {
    const empty = !editor.text;
    olderBar.hidden = !work.older;
    const state = work.older
      ? ""
      : isUnsaved()
        ? t("state.unsaved")
        : work.saved.version
          ? t("state.saved", { n: work.saved.version })
          : "";
    status.textContent = activity ?? state + (work.saved.edited && !isUnsaved() ? ` · ${t("state.not_in_lms")}` : "");
    otherButton.hidden = !work.drafts.countOthers() || Boolean(work.older);
    welcome.hidden = !empty;
    reportButtons.hidden = empty;
    discardButton.hidden = !isUnsaved() || Boolean(work.older);
    historyLink.hidden = newLink.hidden = !work.id;
    historyLink.href = path`#/texts/${work.id}/history`;
  }

  function keep() {
    const { layout, original, base, draftId } = work;
    const kept = { title: title.value, text: editor.text, caret: editor.caret, layout, original, base, draftId };
    work.drafts.keep(isUnsaved() ? kept : null);
  }

  function changed() {
    if (work.older && editor.text !== work.older.text) leaveOlder();
    if (!work.older) keep();
    showState();
  }

  /** What is on view takes the draft's place, which stays among the other drafts. */
  function leaveOlder() {
    work.older = null;
    work.drafts.setAside();
    showAddress(path`#/texts/${work.id}`);
  }

  async function onTarget() {
    showAddress(`${work.id ? path`#/texts/${work.id}` : "#/"}${work.older ? `?version=${askedVersion}` : ""}`);
    check();
    if (work.id && !me.read_only) await relabel(work.id, { profile: null, ...targetFields() }).catch(fail);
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
    const { layout = [], original = null, base = work.saved.version, draftId = work.draftId ?? randomId() } = content;
    Object.assign(work, { layout, original, base, draftId });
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
      original: !work.id && { text: config.sample },
    });
    editor.focus();
    if ((await check()) && !editor.caret) analysis.goTo();
  }

  function openOther() {
    work.drafts.switchToOther();
    replaceDraft(work.drafts.read() ?? work.saved);
    check();
  }

  function showSaved() {
    const { jobId, text } = work.older || work.saved;
    return jobId && editor.text === text ? checker.follow(editor.snapshot(), () => jobId) : check();
  }

  async function discard() {
    if (!(await confirmed(t("bench.discard_question"), t("bench.discard")))) return;
    replaceDraft(work.saved);
    editor.focus();
    showSaved();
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
    replaceDraft(work.older ? { ...work.older, title: work.saved.title } : (draft ?? work.saved));
    const found = await showSaved();
    if (found && (work.older || !draft) && !editor.chosen && !editor.element.contains(document.activeElement))
      analysis.goTo(query.get("sentence") ?? undefined);
  }

  return { element, shown };
}
