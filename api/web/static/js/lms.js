// Where a text is changed in its learning platform.

import { me } from "./session.js";

/** From the page on which Moodle shows an activity to the one on which it is edited. The first match counts. */
const MOODLE_EDIT_PAGES = [
  [/\/mod\/book\/view\.php\?id=(\d+)&chapterid=(\d+)$/, "/mod/book/edit.php?cmid=$1&id=$2"],
  [/\/mod\/quiz\/view\.php\?id=(\d+)$/, "/mod/quiz/edit.php?cmid=$1"],
  [/\/mod\/lesson\/view\.php\?id=(\d+)$/, "/mod/lesson/edit.php?id=$1"],
  [/\/(?:mod\/\w+\/view\.php\?id=|course\/view\.php\?id=\d+#module-)(\d+)$/, "/course/modedit.php?update=$1"],
];

/** Its edit page if that is known and the sign-in may edit, and otherwise the page that shows it. */
export function pageInLms({ url }) {
  const known = !me.read_only && MOODLE_EDIT_PAGES.find(([shown]) => shown.test(url));
  return known ? url.replace(...known) : url;
}
