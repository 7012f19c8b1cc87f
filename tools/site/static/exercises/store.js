// The learner's answers in this browser, shared by both editions and all tabs of one copy of the course.
import { empty, FORMAT, merged, parse } from "./answers.js";
import { t } from "../dom.js";

const KEY = `${FORMAT}:${new URL("../../../", import.meta.url).pathname}`;
const SHARED_KEY = FORMAT; // version 1 kept every copy's answers here, so no copy may take them away unasked
const ADOPTED_KEY = `${KEY}:adopted`; // what SHARED_KEY held when this copy last took it over
const UNFILED_KEY = `${KEY}:unfiled`; // the ids of the exercises that have changed since the last saved file

const listeners = [];
let unsaved = null; // this page's copy, once the browser's storage has failed

/** Why the answers cannot be kept in this browser, or "" if they can. */
export let trouble = "";

/** A stored text; null if there is none, or if storage is blocked. */
function peek(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

const storedText = () => peek(KEY) ?? peek(SHARED_KEY);

function giveUp(error, data) {
  const reason =
    error instanceof RangeError
      ? t("The progress stored in this browser is left untouched. ", "浏览器中已有的进度保持原样，未被读取：") + error.message
      : t("This browser's storage is blocked or full.", "浏览器的存储空间已满或被禁用。");
  trouble = reason + t(" New answers last only until you leave this page.", "新的作答只能保留到离开本页为止。");
  unsaved = data;
  unreadable = error instanceof RangeError ? storedText() : null;
}

/** The stored text, if it is damaged or from a newer version. */
export let unreadable = null;

export function read() {
  if (unsaved) return unsaved;
  try {
    const text = storedText();
    return text === null ? empty() : parse(text);
  } catch (error) {
    giveUp(error, empty());
    return unsaved;
  }
}

/** Apply `edit` to the latest stored answers, so that nothing which another tab wrote is lost. */
function change(edit, notes = {}) {
  const data = edit(read());
  if (unsaved) unsaved = data;
  else {
    const adopted = peek(KEY) === null && peek(SHARED_KEY) !== null && { [ADOPTED_KEY]: peek(SHARED_KEY) };
    try {
      for (const [key, text] of Object.entries({ [KEY]: JSON.stringify(data), ...adopted, ...notes })) localStorage.setItem(key, text);
    } catch (error) {
      giveUp(error, data);
    }
  }
  announce();
}

export const entry = (id) => read().exercises[id] ?? {};

/** The ids of the exercises that have changed since the last saved file. */
export const unfiled = () => peek(UNFILED_KEY)?.match(/\S+/g) ?? [];

export function update(id, fields) {
  const edit = (data) => ({ ...data, exercises: { ...data.exercises, [id]: { ...data.exercises[id], ...fields } } });
  change(edit, { [UNFILED_KEY]: [...new Set([...unfiled(), id])].join(" ") });
}

export const setName = (name) => change((data) => ({ ...data, name: name.trim() || undefined }));

export const merge = (theirs) => change((ours) => merged(ours, theirs));

export const markFiled = () => change((data) => data, { [UNFILED_KEY]: "" });

/** Answers under the shared key that this copy has not taken over, or has since erased; or null. */
export const shared = () => (peek(KEY) !== null && peek(SHARED_KEY) !== peek(ADOPTED_KEY) ? peek(SHARED_KEY) : null);

export const adoptShared = () => change((ours) => merged(ours, parse(shared())), { [ADOPTED_KEY]: shared() });

export function eraseShared() {
  localStorage.removeItem(SHARED_KEY);
  announce();
}

export function erase() {
  [unsaved, trouble, unreadable] = [null, "", null];
  try {
    for (const key of [ADOPTED_KEY, UNFILED_KEY]) localStorage.removeItem(key);
    localStorage.setItem(KEY, JSON.stringify(empty())); // with no key, the shared answers would come back
  } catch (error) {
    giveUp(error, empty());
  }
  announce();
}

/** Call `listener` with all the answers, now and whenever this tab or another changes them. */
export function watch(listener) {
  listeners.push(listener);
  listener(read().exercises);
}

function announce() {
  const { exercises } = read();
  for (const listener of listeners) listener(exercises);
}

addEventListener("storage", announce);
addEventListener("pageshow", announce); // the Back button can revive a page that missed some changes
