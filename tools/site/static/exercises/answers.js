// The format of a learner's answers, in storage and in a file. docs/exercises.md describes it.
import { t } from "../dom.js";

export const FORMAT = "mlcourse-progress";
const VERSION = 2;

export const empty = () => ({ format: FORMAT, version: VERSION, exercises: {} });

const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const isText = (value) => typeof value === "string";
const areTexts = (value) => Array.isArray(value) && value.every(isText);

function isEntry(entry) {
  if (!isObject(entry)) return false;
  const { code = "", versions = [], solved = false, picks = [], earlier = [] } = entry;
  const tries = Array.isArray(earlier) && [picks, ...earlier].every(areTexts);
  return isText(code) && areTexts(versions) && typeof solved === "boolean" && tries;
}

/** The answers that `text` holds, in today's version. Anything else throws a RangeError for the learner to read. */
export function parse(text) {
  let data;
  try {
    data = JSON.parse(text);
  } catch {
    data = null;
  }
  if (data?.format === FORMAT && Number.isInteger(data.version) && data.version > VERSION) {
    throw new RangeError(t("It comes from a newer version of this course.", "它来自本课程的更新版本。"));
  }
  if (data?.version === 1) data.version = 2; // which only adds optional fields
  const ours = data?.format === FORMAT && data.version === VERSION && isObject(data.exercises) && isText(data.name ?? "");
  if (!ours || !Object.values(data.exercises).every(isEntry)) {
    throw new RangeError(t("It is damaged, or is not progress saved by this course.", "它已损坏，或者不是本课程保存的进度。"));
  }
  return data;
}

/** Both records of one exercise as one. Our code stays in the editor, and any other is kept beside it. */
function joined(ours, theirs) {
  const entry = { ...theirs, ...ours };
  if (theirs.solved) entry.solved = true;
  const versions = new Set([...(ours.versions ?? []), theirs.code, ...(theirs.versions ?? [])]);
  const others = [...versions].filter((code) => code !== undefined && code !== entry.code);
  entry.versions = others.length ? others : undefined;
  const lead = (theirs.earlier?.length ?? 0) - (ours.earlier?.length ?? 0); // who took the question more often
  if (lead > 0) Object.assign(entry, { earlier: theirs.earlier, picks: theirs.picks });
  if (lead === 0 && ours.picks && theirs.picks) entry.picks = [...new Set([...ours.picks, ...theirs.picks])];
  return entry;
}

export function merged(ours, theirs) {
  const added = Object.entries(theirs.exercises).map(([id, one]) => [id, joined(ours.exercises[id] ?? {}, one)]);
  return { ...theirs, ...ours, name: ours.name || theirs.name, exercises: { ...ours.exercises, ...Object.fromEntries(added) } };
}

/** Whether the first choice was wrong, the last time that the question was answered. */
export function wasMissed({ picks = [], earlier = [] } = {}, answer) {
  return (picks[0] ?? earlier.at(-1)?.[0] ?? answer) !== answer;
}
