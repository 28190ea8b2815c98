// Reading a saved text, and saving the draft as its next version.

import { call, finished, get, path, send, submission } from "../api.js";
import { randomId } from "../drafts.js";
import { targetFields } from "../target.js";
import { layoutFrom, layoutOf, lineKinds } from "./layout.js";

const LONGEST_TITLE = 60;

/** What a text is judged for unless the page says otherwise: its own target, or else its course's. */
export const targetOf = (text) => (text.profile || text.target_level ? text : text.summary);

/** `{text, layout, jobId}`. A typed text comes back as typed, a file as its extracted text. */
export async function readVersion(id, version, signal) {
  const address = path`v1/documents/${id}/versions/${version}`;
  const { media_type: type, filename, state, line_kinds: kinds, job_id: jobId } = await get(address, signal);
  let text = "",
    layout = [];
  if (!filename && type === "text/plain") {
    text = await (await send("GET", `${address}/source`, { signal })).text();
    layout = layoutFrom(text, kinds);
  } else if (state !== "failed" && state !== "cancelled") {
    await finished(jobId, signal);
    const result = await get(path`v1/jobs/${jobId}/result`, signal);
    [text, layout] = [result.text, layoutOf(result)];
  }
  // A text area has only one kind of line end.
  return { text: text.replace(/\r\n?/g, "\n"), layout, jobId };
}

/** The current version, with `{title, version, imported, edited}`, its `url` in the LMS and its `target`. */
export async function readSaved(id, signal) {
  const found = await get(path`v1/documents/${id}`, signal);
  const { title, version, path: place, edited, url } = found;
  const content = await readVersion(id, version, signal);
  return { ...content, title: title ?? "", version, imported: place !== null, edited, url, target: targetOf(found) };
}

export function titleFrom(text) {
  const line = [...text.trim().split("\n", 1)[0]];
  return line.length > LONGEST_TITLE
    ? `${line
        .slice(0, LONGEST_TITLE)
        .join("")
        .replace(/\s\S*$/, "")} …`
    : line.join("");
}

export const relabel = (id, body) => call("PATCH", path`v1/documents/${id}`, { body });

let attempt = null;

/** Saving again after a lost answer repeats the idempotency key, and so makes no second text. */
export async function saveVersion(given, { text, layout, file }) {
  const fields = { ...given, ...(!given.document_id && targetFields()), priority: "interactive" };
  const content = JSON.stringify([fields, text]);
  if (attempt?.content !== content) attempt = { content, key: randomId() };
  const body = submission({ ...fields, ...(file ? { file } : { text, line_kinds: lineKinds(text, layout) }) });
  const job = await call("POST", "v1/jobs", { body, headers: { "Idempotency-Key": attempt.key } });
  attempt = null;
  return job;
}
