// The marks as a table, as a list of common mistakes and as a CSV file. Whatever a student wrote stays text.
import { button, make, t } from "../dom.js";

export const STATUSES = {
  correct: { sign: "✓", points: 1, label: t("right", "正确") },
  wrong: { sign: "✗", points: 0, label: t("wrong", "错误") },
  failed: { sign: "!", points: 0, label: t("never ended, or crashed", "超时或崩溃") },
  unattempted: { sign: "–", points: 0, label: t("no answer", "未作答") },
  unchecked: { sign: "?", points: "", label: t("mark it by hand", "需人工批改") },
  unrecorded: { sign: "·", points: "", label: t("not recorded in a notebook", "笔记本不记录") },
};
const COLON = t(": ", "：");

const count = (marks, ...statuses) => marks.filter((mark) => statuses.includes(mark?.status)).length;
function totals({ marks, notebook }, exercises) {
  const right = (quiz) => count(exercises.filter(({ answer }) => Boolean(answer) === quiz).map(({ id }) => marks.get(id)), "correct");
  return marks.size ? [right(false), notebook ? "" : right(true)] : ["", ""];
}
const TOTALS = [t("Tasks right", "编程题答对"), t("Questions right", "选择题答对")];

function remarks(student, known) {
  const unknown = [...student.answers.keys()].filter((id) => !known.has(id)).length;
  return [
    !student.marks.size && t("Not marked yet.", "尚未批改。"),
    student.namesake && t("Another row has this name. Count only one, unless they are two people.", "另有一行同名。若是同一人，请只计一行。"),
    student.files.length > 1 && t(`Joined from ${student.files.length} files.`, `由 ${student.files.length} 个文件合并而成。`),
    unknown && t(`Answers to exercises that this site lacks: ${unknown}.`, `有 ${unknown} 道题不在本站中，未批改。`),
  ].filter(Boolean);
}

const pages = new Map();

/** The book's own words for a mark, with their formulas set, from the exercise's page; or else the plain words. */
async function wordsFor({ id, href, answer }, { words, misconception, status }) {
  const [address] = href.split("#");
  if (!pages.has(address)) pages.set(address, fetch(address).then(async (page) => new DOMParser().parseFromString(await page.text(), "text/html")));
  const card = (await pages.get(address).catch(() => null))?.getElementById(`exercise-${id}`);
  const key = status === "correct" ? answer : misconception;
  const found = [...(card?.querySelectorAll(".option, [data-words]") ?? [])].find(({ dataset }) => (answer ? dataset.key === key : dataset.words === words));
  return found ? make("div", {}, ...(found.querySelector("summary") ?? found).cloneNode(true).childNodes) : make("p", {}, words);
}

export async function detail(student, exercise) {
  const mark = student.marks.get(exercise.id);
  const code = !exercise.answer && student.answers.get(exercise.id);
  return [
    make("p", {}, make("strong", {}, make("bdi", {}, student.name), ` · ${exercise.title} · ${STATUSES[mark.status].label}`)),
    await wordsFor(exercise, mark),
    ...[mark.evidence, code].filter(Boolean).map((text) => make("pre", {}, text.slice(0, 20_000))),
  ];
}

export function tableRow(student, exercises, known, show) {
  const cells = exercises.map((exercise) => {
    const { status } = student.marks.get(exercise.id) ?? {};
    if (!status) return make("td");
    const cell = button(status, STATUSES[status].sign, () => show(student, exercise));
    cell.title = cell.ariaLabel = exercise.title + COLON + STATUSES[status].label;
    return make("td", {}, cell);
  });
  const name = make("th", { scope: "row", title: student.files.join("\n") }, make("bdi", {}, student.name));
  if (student.marks.size) name.append(...remarks(student, known).map((words) => make("small", {}, words)));
  return make("tr", {}, name, ...totals(student, exercises).map((total) => make("td", {}, total)), ...cells);
}

export function tableHead(exercises) {
  const links = exercises.map(({ href, title, label }) => make("a", { href, title, target: "_blank" }, label));
  return make("tr", {}, ...[t("Student", "学生"), ...TOTALS, ...links].map((label) => make("th", { scope: "col" }, label)));
}

export async function commonMistakes(students, exercises) {
  const mistakes = exercises.flatMap((exercise) => {
    const marks = students.map(({ marks }) => marks.get(exercise.id));
    const named = Map.groupBy(marks.filter((mark) => mark?.misconception), (mark) => mark.misconception);
    return [...named.values()].map((same) => ({ exercise, same, answered: count(marks, "correct", "wrong", "failed") }));
  });
  const item = async ({ exercise, same, answered }) => {
    const share = make("strong", {}, t(`${same.length} of ${answered}`, `${answered} 人中有 ${same.length} 人`));
    const link = make("a", { href: exercise.href, target: "_blank" }, exercise.title);
    return make("li", {}, make("p", {}, share, " · ", link, " · ", make("code", {}, same[0].misconception.slice(0, 60))), await wordsFor(exercise, same[0]));
  };
  return Promise.all(mistakes.sort((a, b) => b.same.length - a.same.length).slice(0, 10).map(item));
}

const NO_TEXT = /^[=+\-@#＝＋－＠]|^(true|false)$|^(?=.*\d)(\P{L}|[e年月日]|[ap]m|(jan|feb)(r?uary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|(sept?|oct|nov|dec)([eo]m?ber)?)+$/iu;

/** Text that a spreadsheet would take for a formula, a number or a date gets an apostrophe, and so stays as it is. */
function field(value) {
  if (typeof value === "number") return value;
  const text = value.replace(/[\s\p{Cc}]+/gu, " ").trim().replace(/(; ?)(?=["=+\-@])/g, "$1'"); // some regions split at semicolons
  return `"${(NO_TEXT.test(text) ? "'" : "") + text.replaceAll('"', '""')}"`;
}

export function csv(students, exercises, known, refused) {
  const head = [t("Student", "学生"), t("Files", "文件"), ...TOTALS, ...exercises.map(({ title }) => title), t("Remarks", "备注")];
  const rows = students.map((student) => {
    const marks = exercises.map(({ id }) => student.marks.get(id));
    const reason = (mark, at) => !exercises[at].answer && mark?.status !== "correct" && mark?.words && `${exercises[at].label}${COLON}${mark.misconception ?? mark.words}`;
    const notes = [...remarks(student, known), ...marks.map(reason).filter(Boolean)];
    return [student.name, student.files.join(" | "), ...totals(student, exercises), ...marks.map((mark) => STATUSES[mark?.status]?.points ?? ""), notes.join(" | ")];
  });
  const unread = refused.map(([path, reason]) => ["", path, ...Array(head.length - 3).fill(""), reason]);
  return `\ufeff${[head, ...rows, ...unread].map((row) => row.map(field).join(",")).join("\r\n")}\r\n`; // Excel needs the mark to read UTF-8
}
