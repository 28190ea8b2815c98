// Unsaved drafts, kept in this browser for each tenant, course and text. No two tabs write to one.
import { pause } from "./api.js";
import { me } from "./session.js";
import { browserStore, tabStore } from "./storage.js";

const ANSWER_MS = 150;

const prefix = (documentId) => `draft:${JSON.stringify([me.tenant, me.course_id])}:${documentId}`;
const onlyInMemory = new Set();
const tabs = new BroadcastChannel("lesbar-drafts");

export const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

addEventListener("beforeunload", (event) => {
  if (onlyInMemory.size) event.preventDefault();
});

tabs.addEventListener("message", ({ data }) => {
  if (data.asks) tabs.postMessage({ holds: tabStore.get(data.asks) });
});

/** False where the browser denies storage or has no room, so that a reload would lose a draft. */
export const draftsAreSafe = () => !onlyInMemory.size;

/** The keys of a text's drafts, or of all. */
export const draftKeys = (documentId = "") => browserStore.keys(prefix(documentId));

function write(key, draft) {
  if (browserStore.set(key, draft) || !draft) onlyInMemory.delete(key);
  else onlyInMemory.add(key);
}

export const dropDrafts = (keys) => keys.forEach((key) => write(key, null));

async function heldByOtherTabs(name) {
  const held = new Set();
  const listen = ({ data }) => held.add(data.holds);
  tabs.addEventListener("message", listen);
  tabs.postMessage({ asks: name });
  await pause(ANSWER_MS);
  tabs.removeEventListener("message", listen);
  return held;
}

/** This tab's draft of a text. A tab without one takes over the latest that a closed tab has left. */
export async function openDraft(documentId) {
  let name = prefix(documentId ?? "new"),
    key = tabStore.get(name);
  const known = browserStore.keys(name);
  const held = known.length ? await heldByOtherTabs(name) : new Set();
  const age = (other) => -(browserStore.get(other).at ?? 0);
  const left = () =>
    browserStore
      .keys(name)
      .filter((other) => other !== key && known.includes(other) && !held.has(other))
      .sort((a, b) => age(a) - age(b));

  const read = () => browserStore.get(key);
  const keep = (draft) => write(key, draft && { ...draft, at: Date.now() });

  /** Always under a new key, since a tab that did not answer may still write to its old one. */
  function take(from, { copy } = {}) {
    const draft = from && browserStore.get(from);
    if (from && !copy) write(from, null);
    if (key && read()) known.push(key);
    key = `${name}:${randomId()}`;
    tabStore.set(name, key);
    keep(draft ?? null);
  }

  // A duplicated tab has its original's key.
  if (!known.includes(key)) take(left()[0]);
  else if (held.has(key)) take(key, { copy: true });

  return {
    read,
    keep,
    countOthers: () => left().length,
    /** This one stays, among the others. */
    switchToOther: () => take(left().at(-1)),
    setAside: () => take(null),
    /** The text has been saved under this id. */
    moveTo(id) {
      name = prefix(id);
      take(key);
    },
  };
}
