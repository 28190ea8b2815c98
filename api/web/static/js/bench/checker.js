// Keeps the result in step with the draft: one analysis at a time, begun when the typing pauses.

import { Problem, call, submission } from "../api.js";
import { resultOf } from "../target.js";
import { config } from "../wording.js";

const PAUSE_MS = 1200;
// A long text takes the workers longer, so it waits for a longer pause.
const PAUSE_MS_PER_CHARACTER = 0.03;

export function createChecker({ editor, draftFields, signal, onWaiting, onResult, onProblem }) {
  let checked = null,
    running = null,
    timer;

  signal.addEventListener("abort", () => clearTimeout(timer));

  const isCurrent = (snapshot) => snapshot && editor.holds(snapshot) && snapshot.text === editor.text;

  /** Shows the result of the job that `start` gives for the snapshot, in place of any analysis under way. */
  async function follow(snapshot, start) {
    clearTimeout(timer);
    running?.abort();
    const own = (running = new AbortController());
    const wanted = AbortSignal.any([signal, own.signal]);
    onWaiting();
    try {
      const jobId = await start(wanted);
      const result = await resultOf(jobId, wanted, onWaiting);
      running = null;
      show(jobId, result, snapshot);
      return jobId;
    } catch (error) {
      if (wanted.aborted) return null;
      running = null;
      onProblem(error);
      return null;
    }
  }

  function show(jobId, result, snapshot) {
    checked = { jobId, snapshot };
    onResult(result, snapshot);
    // Typing and deleting again leaves the text as it was, but its marks edited.
    if (editor.snapshot().seen !== snapshot.seen) checkSoon();
  }

  async function submit(text, wanted) {
    if (text.length > config.max_characters && [...text].length > config.max_characters) {
      throw new Problem("too_many_characters", { values: { n: config.max_characters } });
    }
    const body = submission({ text, draft: true, priority: "interactive", ...draftFields(text) });
    return (await call("POST", "v1/jobs", { body, signal: wanted })).id;
  }

  /** An unchanged draft is only judged again, unless the service has since dropped its result. */
  async function jobFor(text, wanted) {
    if (!isCurrent(checked?.snapshot)) return submit(text, wanted);
    try {
      return (await call("GET", `v1/jobs/${checked.jobId}`, { signal: wanted })).id;
    } catch (error) {
      if (error.status !== 404) throw error;
      return submit(text, wanted);
    }
  }

  /** Gives the id of the job, or null when there is no result. */
  async function check() {
    const snapshot = editor.snapshot();
    if (snapshot.text.trim()) return follow(snapshot, (wanted) => jobFor(snapshot.text, wanted));
    stop();
    onResult(null, snapshot);
    return null;
  }

  function checkSoon() {
    clearTimeout(timer);
    timer = setTimeout(() => running || check(), PAUSE_MS + PAUSE_MS_PER_CHARACTER * editor.text.length);
  }

  function stop() {
    clearTimeout(timer);
    running?.abort();
    running = null;
  }

  return { check, checkSoon, follow, show, stop };
}
