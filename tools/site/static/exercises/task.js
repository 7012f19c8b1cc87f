// A coding task: the editor, its buttons and the verdict.
import { button, make, t } from "../dom.js";
import { makeEditor } from "./editor.js";
import { Python } from "./python.js";
import * as store from "./store.js";

const LINGER_SECONDS = 3;
const python = new Python();

/** The verdict's words, typeset if the page holds them, and then what the learner's code did, as text. */
function verdictParts(card, { status, headline = "", words, evidence, output }) {
  const typeset = [...card.querySelectorAll("[data-words]")].find((one) => one.dataset.words === words);
  const parts = typeset ? [...typeset.cloneNode(true).children] : [make("p", {}, words)];
  parts[0].prepend(make("strong", {}, headline));
  if (evidence) parts.push(make("pre", {}, evidence.trimEnd()));
  if (!words) parts.shift();
  if (output) {
    parts.push(make("p", { className: "output-label" }, t("Output", "输出")), make("pre", { className: "output", tabIndex: 0 }, output));
  }
  if (status === "unavailable" || status === "unchecked") {
    const { href, download } = document.getElementById("download-notebook");
    parts.push(make("p", {}, make("a", { href, download }, t("Download the notebook", "下载笔记本"))));
  }
  return parts;
}

/** A button that unfolds the next of `folds`, which stay out of sight until then. */
function revealer(className, label, folds) {
  for (const fold of folds) fold.hidden = true;
  return button(className, label, () => {
    const fold = folds.find((one) => one.hidden) ?? folds.find((one) => !one.open) ?? folds.at(-1);
    Object.assign(fold, { hidden: false, open: true });
    fold.scrollIntoView({ block: "nearest" });
  });
}

/** The other versions of a task's code, which restored files brought. Swapping loses neither. */
function otherVersions(id, editor, setCode) {
  const place = make("div");
  const without = (code) => store.entry(id).versions.filter((other) => other !== code);
  const fold = (code) => {
    const swap = button("swap", t("Swap with the editor's", "与编辑器中的代码互换"), () => setCode(code, { versions: [...new Set([editor.text(), ...without(code)])] }));
    const question = t("Delete this version for good?", "要永久删除这个版本吗？");
    const discard = button("discard", t("Delete this version", "删除这个版本"), () => confirm(question) && store.update(id, { versions: without(code) }));
    const summary = make("summary", {}, t("Another version of your code", "你的代码的另一个版本"));
    return make("details", { className: "version", open: true }, summary, make("pre", {}, code), make("div", { className: "buttons" }, swap, discard));
  };
  let shown;
  store.watch((all) => {
    const versions = all[id]?.versions ?? [];
    if (shown !== (shown = JSON.stringify(versions))) place.replaceChildren(...versions.map(fold));
  });
  return place;
}

/** Start Python when the learner enters `box` or lingers over it. One who only scrolls past downloads nothing. */
function prepareWhenNeeded(box, id) {
  const prepare = () => python.prepare(id);
  box.addEventListener("focusin", prepare);
  if (navigator.connection?.saveData) return;
  let timer;
  const onScreen = new IntersectionObserver((entries) => {
    clearTimeout(timer);
    if (entries.at(-1).isIntersecting) timer = setTimeout(() => (onScreen.disconnect(), prepare()), LINGER_SECONDS * 1000);
  });
  onScreen.observe(box);
}

export function setUpTask(card, id) {
  const stub = card.querySelector(".stub pre").textContent;
  const setCode = (text, fields) => store.update(id, { code: text === stub ? undefined : text, ...fields });
  const verdict = make("div", { className: "verdict", role: "status" });
  const checkButton = button("check", t("Check", "检查"), () => send("check"));
  const runButton = button("run", t("Run", "运行"), () => send("run"));
  const stopButton = button("stop", t("Stop", "停止"), () => running.abort());
  const editor = makeEditor({
    id: card.id,
    label: t("Your code for ", "你的代码：") + card.querySelector("strong").textContent,
    onInput: setCode,
    onCheck: checkButton.onclick,
    onRun: runButton.onclick,
  });
  let running = null;
  let judged = null; // the code that the verdict is about

  const markIfOutdated = () => verdict.classList.toggle("outdated", judged !== null && judged !== editor.text());

  function say(status, ...parts) {
    verdict.dataset.status = status;
    verdict.replaceChildren(...parts);
    markIfOutdated();
  }

  function setRunning(controller) {
    running = controller;
    checkButton.ariaDisabled = runButton.ariaDisabled = running ? "true" : null;
    if (!running && document.activeElement === stopButton) checkButton.focus();
    stopButton.hidden = !running;
  }

  async function send(action) {
    if (running) return;
    setRunning(new AbortController());
    judged = null;
    const loading = t("Loading Python. Later checks on this page are quick.", "正在加载 Python，本页之后的检查会很快。");
    const bar = make("progress", { ariaLabel: loading });
    const onRunning = () => say("running", make("p", {}, t("Running…", "正在运行……")));
    const onLoading = (share) => {
      if (!bar.isConnected) say("loading", make("p", {}, loading), bar);
      if (share < 1) bar.value = share;
      else bar.removeAttribute("value"); // all is here, and Python is starting
    };
    say("waiting", make("p", {}, t("Waiting for Python…", "正在等待 Python……")));
    const source = editor.text();
    const result = await python.request({ action, id, source }, { signal: running.signal, onLoading, onRunning });
    judged = source;
    const stale = make("p", { className: "stale" }, t("The code has changed since it was last run.", "代码在上次运行之后已有改动。"));
    say(result.status, ...verdictParts(card, result), stale);
    if (result.status === "correct") store.update(id, { solved: true });
    setRunning(null);
  }

  setRunning(null);
  const buttons = make(
    "div",
    { className: "buttons" },
    checkButton,
    runButton,
    revealer("show-hint", t("Hint", "提示"), [...card.querySelectorAll(".hint")]),
    revealer("show-solution", t("Solution", "参考答案"), [card.querySelector(".solution")]),
    button("reset", t("Start again", "重来"), () => {
      const question = t("Replace your code with the starting code?", "要把你的代码换回初始代码吗？");
      if (editor.text() !== stub && confirm(question)) setCode(stub);
    }),
    stopButton,
  );
  card.querySelector(".without-script").remove();
  card.querySelector(".stub").replaceWith(editor.box, buttons, verdict, otherVersions(id, editor, setCode));
  prepareWhenNeeded(editor.box, id);
  store.watch((all) => {
    editor.show(all[id]?.code ?? stub);
    markIfOutdated();
  });
}
