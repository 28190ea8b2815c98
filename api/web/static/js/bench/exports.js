// The buttons for the handout and the report. Each checks the draft first.

import { button, h, menu } from "../dom.js";
import { download, fetchReport, print } from "../files.js";
import { t } from "../wording.js";
import { offerHandout } from "./handout.js";
import { titleFrom } from "./saved.js";

export function exportButtons({ analysis, title, check, fail }) {
  const { editor } = analysis;
  const plain = { class: "plain" };
  const keepReport = (file) => download(file, `${title.value || t("report.title")}.html`);

  async function checkThen(use) {
    try {
      const jobId = await check();
      if (jobId) await use(jobId, title.value || titleFrom(editor.text));
    } catch (error) {
      fail(error, () => checkThen(use));
    }
  }

  const handOut = () => checkThen((jobId, name) => offerHandout(jobId, analysis.result, name));
  const exportReport = (deliver) =>
    checkThen(async (jobId, name) => deliver(await fetchReport({ job_id: jobId, title: name })));

  return h(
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
}
