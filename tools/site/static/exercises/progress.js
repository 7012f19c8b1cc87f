// The progress page: what is done in each chapter, a review of missed questions, and saving and restoring.
import { parse, wasMissed } from "./answers.js";
import { button, make, t } from "../dom.js";
import { keepingNotice, saveFile } from "./keeping.js";
import { takeAgain } from "./quiz.js";
import * as store from "./store.js";

const MAX_BYTES = 5_000_000; // about what a browser will store
const STATES = { solved: t("done", "已完成"), started: t("started", "已开始"), new: t("not started", "未开始") };

const idOf = (link) => link.hash.replace("#exercise-", "");
const buttons = (...children) => make("div", { className: "buttons" }, ...children);

function stateOf({ solved, code, picks, earlier } = {}) {
  return solved ? "solved" : code !== undefined || picks?.length || earlier?.length ? "started" : "new";
}

/** A count and a bar of how many of the exercises that are linked from `part` are done. */
function tally(part) {
  const links = [...part.querySelectorAll(".row a")];
  const [count, bar] = [make("span"), make("progress", { max: links.length, ariaHidden: "true" })];
  store.watch(() => {
    bar.value = links.filter((link) => link.dataset.state === "solved").length;
    count.textContent = t(`${bar.value} of ${links.length} done`, `已完成 ${bar.value} / ${links.length}`);
  });
  return make("div", { className: "tally" }, bar, count);
}

/** Add the answers in `file` to this browser's, and return [status, what to tell the learner]. */
async function restore(file) {
  let data;
  try {
    data = parse(file.size > MAX_BYTES ? "" : await file.text());
  } catch (error) {
    return ["wrong", t("This file was not restored, and nothing has changed. ", "未能恢复此文件，现有进度没有任何改动。") + error.message];
  }
  store.merge(data);
  if (store.trouble) return ["wrong", t("The file was read, but could not be stored.", "文件已读取，但未能存入浏览器。")];
  const count = Object.keys(data.exercises).length;
  return ["correct", t(`Restored. Exercises in the file: ${count}.`, `已恢复，文件中共有 ${count} 道题的记录。`)];
}

function nameField() {
  const input = make("input", { type: "text", autocomplete: "name", maxLength: 100, oninput: () => store.setName(input.value) });
  store.watch(() => {
    const { name = "" } = store.read();
    if (input.value.trim() !== name) input.value = name;
  });
  return make("label", { className: "name" }, t("Your name, if you will hand the file in", "姓名（需要提交文件时填写）"), input);
}

/** Links to the tasks for which a restored file held other code. */
function versionsNotice(links) {
  const words = t(
    "These tasks have more than one version of your code. All are kept: open a task to compare them.",
    "下列编程题有不止一个版本的代码，都已保留，打开题目即可比较。",
  );
  const list = make("ul");
  const notice = make("div", { className: "notice versions" }, make("p", {}, words), list);
  store.watch((all) => {
    const tasks = links.filter((link) => all[idOf(link)]?.versions?.length);
    list.replaceChildren(...tasks.map(({ href, title }) => make("li", {}, make("a", { href }, title))));
    notice.hidden = !tasks.length;
  });
  return notice;
}

function sharedNotice(say) {
  const words = t(
    "This browser also holds answers from an earlier version of the course, which every copy of it on this host shared.",
    "浏览器中还存有本课程旧版本的作答，它们由同一域名下的各份课程共用。",
  );
  const add = button("adopt", t("Add them to these", "并入当前进度"), () => {
    try {
      store.adoptShared();
    } catch (error) {
      say("wrong", error.message);
    }
  });
  const question = t("Erase them for every copy, for good?", "要为各份课程永久清除这些旧的作答吗？");
  const erase = button("erase-shared", t("Erase them", "清除旧作答"), () => confirm(question) && store.eraseShared());
  const notice = make("div", { className: "notice shared" }, make("p", {}, words), buttons(add, erase));
  store.watch(() => (notice.hidden = store.shared() === null));
  return notice;
}

/** A button that fetches the missed questions from their chapters, and puts them here unanswered. */
function review(links, setUpCard, say) {
  const missed = () => links.filter((link) => link.dataset.missed === "true");
  const cards = make("div");
  const start = button("start-review", "", async () => {
    const paths = new Set(missed().map((link) => link.pathname));
    try {
      const found = await Promise.all([...paths].map((path) => fetchCards(path, missed().filter((link) => link.pathname === path))));
      cards.replaceChildren(...found.flat());
    } catch {
      return say("wrong", t("The questions could not be loaded. Try again.", "题目加载失败，请重试。"));
    }
    for (const link of missed()) takeAgain(idOf(link));
    for (const card of cards.children) setUpCard(card);
  });
  store.watch(() => {
    start.textContent = t(`Review missed questions (${missed().length})`, `重做错题（${missed().length} 道）`);
    start.hidden = !missed().length;
  });
  return make("div", { className: "review" }, buttons(start), cards);
}

async function fetchCards(path, links) {
  const page = new DOMParser().parseFromString(await (await fetch(path)).text(), "text/html");
  return links.map((link) => document.adoptNode(page.getElementById(link.hash.slice(1))));
}

export function setUpProgress(view, setUpCard) {
  const links = [...view.querySelectorAll(".row a")];
  store.watch((all) => {
    for (const link of links) {
      const entry = all[idOf(link)];
      const missed = Boolean(link.dataset.answer) && wasMissed(entry, link.dataset.answer);
      Object.assign(link.dataset, { state: stateOf(entry), missed });
      link.ariaLabel = `${link.title}${t(": ", "：")}${STATES[link.dataset.state]}${missed ? t(", missed", "，曾答错") : ""}`;
    }
  });
  for (const chapter of view.querySelectorAll(".chapter")) chapter.querySelector("p").after(tally(chapter));

  const message = make("div", { className: "verdict", role: "status" });
  const say = (status, words) => {
    message.dataset.status = status;
    message.replaceChildren(make("p", {}, words));
  };
  const picker = make("input", { type: "file", accept: ".json,application/json", hidden: true });
  picker.addEventListener("change", async () => {
    if (picker.files.length) say(...(await restore(picker.files[0])));
    picker.value = "";
  });
  const actions = buttons(
    button("save", t("Save to a file", "保存到文件"), () => {
      saveFile();
      const words = t("The file holds the unreadable data as it is. You can look for your code in a text editor.", "无法读取的数据已原样存入文件，可以用文本编辑器从中找回代码。");
      if (store.unreadable !== null) say("stopped", words);
    }),
    button("restore", t("Restore from a file", "从文件恢复"), () => picker.click()),
    button("erase", t("Erase all", "全部清除"), () => {
      if (!confirm(t("Erase all your answers to this course from this browser, for good?", "要永久清除此浏览器中本课程的全部作答吗？"))) return;
      store.erase();
      say("stopped", t("Erased.", "已清除。"));
    }),
  );
  const keeping = keepingNotice(() => true);
  keeping.querySelector(".buttons").remove(); // the page has its own
  view.prepend(nameField(), actions, picker, message, keeping, versionsNotice(links), sharedNotice(say), tally(view), review(links, setUpCard, say));
}
