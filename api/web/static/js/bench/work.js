// What the workbench has open: the saved text, the draft of it, and the page's address.

import { openDraft } from "../drafts.js";
import { rememberBench } from "../masthead.js";
import { readSaved, readVersion } from "./saved.js";

export const NOTHING_SAVED = { title: "", text: "" };

/** Gives the draft that the browser has kept, if any, and the state that the workbench's parts share. */
export async function openWork(id, askedVersion, signal) {
  const drafts = await openDraft(id);
  const draft = drafts.read();
  let saved = NOTHING_SAVED;
  try {
    if (id) saved = await readSaved(id, signal);
  } catch (error) {
    if (!draft || error.status !== 404) throw error;
    id = undefined;
  }
  const work = {
    id,
    drafts,
    saved,
    // An older version that is on view. It becomes a draft only once it is edited.
    older: id && askedVersion && askedVersion !== saved.version && (await readVersion(id, askedVersion, signal)),
    // The file that was opened last, with its text.
    upload: null,
    // What the draft has besides its title and text. `base` is the version that it started from.
    layout: undefined,
    original: undefined,
    base: undefined,
    draftId: undefined,
  };
  return { draft, work };
}

export function showAddress(address) {
  history.replaceState(history.state, "", address);
  rememberBench(address.split("?")[0]);
}
