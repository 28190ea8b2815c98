// Unsaved drafts, kept in this browser for each tenant, course and text.

import { me } from "./session.js";
import { browserStore } from "./storage.js";

const prefix = () => `draft:${JSON.stringify([me.tenant, me.course_id])}:`;
const key = (documentId) => prefix() + (documentId ?? "new");
const onlyInMemory = new Set();

addEventListener("beforeunload", (event) => {
  if (onlyInMemory.size) event.preventDefault();
});

/** False where the browser denies storage or has no room, so that a reload would lose a draft. */
export const draftsAreSafe = () => !onlyInMemory.size;

export const readDraft = (documentId) => browserStore.get(key(documentId));

/** `{title, text, caret}`, or null to drop it. */
export function keepDraft(documentId, draft) {
  if (browserStore.set(key(documentId), draft) || !draft) onlyInMemory.delete(key(documentId));
  else onlyInMemory.add(key(documentId));
}

export const draftIds = () => browserStore.keys(prefix()).map((found) => found.slice(prefix().length));
