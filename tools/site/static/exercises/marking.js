// The marking page: choosing files and chapters, and showing the marks as they come. Nothing is stored or sent.
import { button, download, lang, make, t } from "../dom.js";
import { ask, markAll } from "./marker.js";
import { commonMistakes, csv, detail, STATUSES, tableHead, tableRow } from "./marksheet.js";
import { enrol, pathOf, read } from "./submissions.js";

const view = document.getElementById("marking-view");
const chapters = [...view.querySelectorAll(".chapter")].map((chapter) => ({
  box: make("input", { type: "checkbox" }),
  title: chapter.querySelector("p").textContent,
  exercises: [...chapter.querySelectorAll(".row a")].map(({ href, hash, title, dataset: { answer } }) => {
    const label = (answer ? t("Q", "选") : t("T", "编")) + title.match(/[\d.]+/)[0];
    return { id: hash.replace("#exercise-", ""), href, title, answer, label };
  }),
}));
const known = new Set(chapters.flatMap(({ exercises }) => exercises.map(({ id }) => id)));

let files = [];
let running = null;

const status = make("p", { className: "status", role: "status" });
const bar = make("progress", { hidden: true });
const results = make("div", { className: "results" });

function say(words) {
  status.textContent = words;
  start.disabled = clear.disabled = Boolean(running) || !files.length;
  stop.hidden = bar.hidden = !running;
}

function choose(chosen) {
  if (running) return;
  files = [...files, ...[...chosen].filter((file) => !/(^|\/)(\.|__MACOSX\/)/.test(pathOf(file)))];
  say(t(`Files chosen: ${files.length}.`, `已选择 ${files.length} 个文件。`));
}

function picker(label, properties) {
  const input = make("input", { type: "file", hidden: true, ...properties });
  input.onchange = () => (choose(input.files), (input.value = ""));
  return [button("choose", label, () => input.click()), input];
}

async function readAll(signal) {
  const [students, refused] = [[], []];
  for (const [done, file] of files.entries()) {
    Object.assign(bar, { max: files.length, value: done });
    say(t(`Reading file ${done + 1} of ${files.length}…`, `正在读取第 ${done + 1} 个文件，共 ${files.length} 个……`));
    try {
      enrol(students, pathOf(file), await read(file, (request) => ask(request, signal)));
    } catch (error) {
      refused.push([pathOf(file), error instanceof DOMException ? t("It could not be opened. For a folder, use “Choose a folder”.", "无法打开。若是文件夹，请点“选择文件夹”。") : error.message]);
    }
    signal.throwIfAborted();
  }
  return [students.sort((a, b) => a.name.localeCompare(b.name, lang, { numeric: true })), refused];
}

/** The exercises of the ticked chapters, or else of all that anyone answered. Notebooks alone give no questions. */
function exercisesFor(students) {
  const ticked = chapters.filter(({ box }) => box.checked);
  const answered = chapters.filter(({ exercises }) => exercises.some(({ id }) => students.some(({ answers }) => answers.has(id))));
  const all = (ticked.length ? ticked : answered).flatMap(({ exercises }) => exercises);
  return students.every(({ notebook }) => notebook) ? all.filter(({ answer }) => !answer) : all;
}

async function mark(signal) {
  const [students, refused] = await readAll(signal);
  const exercises = exercisesFor(students);
  const [panel, mistakes] = [make("div", { className: "verdict", role: "status" }), make("ol", { className: "mistakes" })];
  const show = async (student, exercise) => {
    panel.replaceChildren(...(await detail(student, exercise)));
    panel.scrollIntoView({ block: "nearest" });
  };
  const rows = new Map(students.map((student) => [student, tableRow(student, exercises, known, show)]));
  const save = () => download(new Blob([csv(students, exercises, known, refused)], { type: "text/csv" }), t("marks.csv", "成绩.csv"));
  const section = (title, ...children) => make("div", {}, make("h2", {}, title), ...children);
  const unread = make("ul", { className: "refused" }, ...refused.map(([path, reason]) => make("li", {}, make("bdi", {}, path), t(": ", "："), reason)));
  const common = Object.assign(section(t("Commonest mistakes", "最常见的错误"), mistakes), { hidden: true });
  const sheet = section(
    t("Marks", "成绩"),
    make("p", { className: "notice" }, Object.values(STATUSES).map(({ sign, label }) => `${sign} ${label}`.replaceAll(" ", "\u00a0")).join("\u2003"), make("br"), t("Click a mark to see the answer and the reason.", "点击某个结果，可以查看作答和判分理由。")),
    make("div", { className: "marks", tabIndex: 0 }, make("table", {}, make("thead", {}, tableHead(exercises)), make("tbody", {}, ...rows.values()))),
    panel,
    make("div", { className: "buttons" }, button("save", t("Save as CSV", "保存为 CSV"), save)),
  );
  results.replaceChildren(...(refused.length ? [section(t("Files that were not marked", "未批改的文件"), unread)] : []), ...(students.length ? [sheet, common] : []));
  const progress = () => t(`Marked ${bar.value} of ${students.length}.`, `已批改 ${bar.value} 份，共 ${students.length} 份。`);
  Object.assign(bar, { max: students.length, value: 0 });
  say(progress());
  try {
    if (!exercises.length) return t("No file holds an answer to an exercise of this site.", "这些文件中没有本站练习的作答。");
    for await (const student of markAll(students, exercises, signal)) {
      rows.get(student).replaceWith(tableRow(student, exercises, known, show));
      bar.value += 1;
      say(progress());
    }
    return t("Finished. ", "批改完成。") + progress();
  } finally {
    mistakes.append(...(await commonMistakes(students, exercises)));
    common.hidden = !mistakes.children.length;
  }
}

const start = button("check", t("Mark", "开始批改"), async () => {
  const { signal } = (running = new AbortController());
  results.replaceChildren();
  const ending = await mark(signal).catch((error) =>
    signal.aborted ? t("Stopped. Empty rows are not marked.", "已停止，空白的行尚未批改。") : t("Marking could not go on: ", "批改无法继续：") + error.message,
  );
  running = null;
  say(ending);
});
const stop = button("stop", t("Stop", "停止"), () => running.abort());
const clear = button("clear", t("Clear", "清空"), () => ((files = []), results.replaceChildren(), choose([])));

view.replaceChildren(
  make(
    "div",
    { className: "drop" },
    make("p", {}, t("Drop saved answers (.json) and notebooks (.ipynb) here.", "把作答文件（.json）和笔记本（.ipynb）拖到这里。")),
    make("div", { className: "buttons" }, ...picker(t("Choose files", "选择文件"), { multiple: true }), ...picker(t("Choose a folder", "选择文件夹"), { webkitdirectory: true })),
  ),
  make("details", {}, make("summary", {}, t("Mark only some chapters", "只批改部分章节")), ...chapters.map(({ box, title }) => make("label", {}, box, title))),
  make("div", { className: "buttons" }, start, stop, clear),
  status,
  bar,
  results,
);
view.classList.add("ready");
say("");
addEventListener("dragover", (event) => event.preventDefault()); // a file dropped beside the box must not replace the page
addEventListener("drop", (event) => (event.preventDefault(), choose(event.dataTransfer.files)));
