// The saved texts, last changed first.

import { call, get, path } from "../api.js";
import { button, fill, h, scrolling } from "../dom.js";
import { draftKeys, dropDrafts } from "../drafts.js";
import { scoreChip } from "../figures/scale.js";
import { rememberBench } from "../masthead.js";
import { confirmed, report } from "../notices.js";
import { table } from "../table.js";
import { date, t } from "../wording.js";

export const nameOf = (text) => text.title || text.external_id || t("bench.untitled");

export function textLink(text) {
  return h("a", { href: path`#/texts/${text.id}`, "data-focus": text.id }, nameOf(text));
}

const aside = (key) => h("span.quiet.small", null, ` · ${t(key)}`);

export const markedLink = (text) => [textLink(text), text.edited && aside("state.not_in_lms")];

export async function textsView({ signal }) {
  const card = h("div.card.stack");
  const heading = h("h1", null, t("nav.texts"));
  let texts = [],
    next = null;

  async function load() {
    const page = await get(`v1/documents?sort=updated&limit=50${next ? path`&cursor=${next}` : ""}`, signal);
    texts.push(...page.items);
    next = page.next;
    show();
  }

  async function erase(text) {
    if (!(await confirmed(t("texts.erase_question", { title: nameOf(text) }), t("texts.erase")))) return;
    await call("DELETE", path`v1/documents/${text.id}`);
    dropDrafts(draftKeys(text.id));
    rememberBench("#/");
    texts = texts.filter((other) => other !== text);
    show();
    heading.focus();
  }

  const named = (label, text) => ({ class: "button plain", "aria-label": `${label}: ${nameOf(text)}` });
  const columns = [
    {
      label: t("column.title"),
      cell: (text) => [markedLink(text), draftKeys(text.id).length > 0 && aside("texts.draft")],
    },
    { label: t("column.level"), cell: (text) => text.summary?.level ?? (text.summary ? "–" : t(`job.${text.state}`)) },
    { label: t("column.mean"), numeric: true, cell: (text) => scoreChip(text.summary?.score?.mean) },
    { label: t("column.max"), numeric: true, cell: (text) => scoreChip(text.summary?.score?.max) },
    { label: t("column.version"), numeric: true, cell: (text) => text.version },
    { label: t("column.changed"), cell: (text) => date(text.updated_at, "short") },
    {
      label: h("span.unseen", null, t("column.actions")),
      numeric: true,
      cell: (text) => [
        h("a", { href: path`#/texts/${text.id}/history`, ...named(t("history.title"), text) }, t("history.title")),
        button(t("texts.erase"), () => erase(text).catch(report), named(t("texts.erase"), text)),
      ],
    },
  ];

  function show() {
    fill(
      card,
      texts.length ? scrolling(t("nav.texts"), table(columns, texts)) : h("p.empty", null, t("texts.none")),
      next &&
        h(
          "div",
          null,
          button(t("list.more"), () => load().catch(report), { "data-focus": "more" }),
        ),
    );
  }

  await load();
  const top = h("div.row.spread", null, heading, h("a.button.primary", { href: "#/" }, t("bench.new")));
  return { element: h("div.page", null, top, card) };
}
