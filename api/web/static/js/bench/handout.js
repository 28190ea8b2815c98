// The text as something to hand to a class.

import { path, send } from "../api.js";
import { h } from "../dom.js";
import { patternTitle, targetName } from "../figures/verdict.js";
import { download } from "../files.js";
import { chosen } from "../notices.js";
import { targetQuery } from "../target.js";
import { newThings } from "../text/passages.js";
import { language, t } from "../wording.js";

/** The patterns that a gap can be made of: those that stand in a sentence, the new ones first. */
function gapChooser(result) {
  const fresh = newThings(result).grammar;
  const known = result.grammar.filter((entry) => !fresh.includes(entry));
  const inSentence = ([start, end]) => result.sentences.some((each) => each.start <= start && end <= each.end);
  function group(key, entries) {
    const usable = entries.filter(({ spans }) => spans.some(inSentence));
    const options = usable.map(({ code }) => h("option", { value: code }, patternTitle(code)));
    return options.length > 0 && h("optgroup", { label: t(key) }, options);
  }
  return h(
    "select",
    { autofocus: true },
    h("option", { value: "" }, t("worksheet.no_gaps")),
    group("column.new_grammar", fresh),
    group("worksheet.known_grammar", known),
  );
}

/** Asks whether it shall be the worksheet or the word list, and downloads that. */
export async function offerHandout(jobId, result, title) {
  const gaps = gapChooser(result);
  const question = t("worksheet.question", { target: targetName(result.summary) });
  const answers = { sheet: t("worksheet.download"), words: t("worksheet.word_list") };
  const answer = await chosen(question, answers, h("label.stack", null, h("b", null, t("worksheet.gaps")), gaps));
  if (!answer) return;
  const isSheet = answer === "sheet";
  const address = isSheet ? path`v1/jobs/${jobId}/worksheet.docx` : path`v1/jobs/${jobId}/words.csv`;
  const query = `${targetQuery()}&language=${language}${isSheet && gaps.value ? path`&gaps=${gaps.value}` : ""}`;
  const content = await send("GET", `${address}?${query}`);
  download(content, isSheet ? `${title}.docx` : `${title} (${t("word_list.title")}).csv`);
}
