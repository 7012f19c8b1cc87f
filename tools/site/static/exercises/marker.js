// Marking one student after another. Their code runs in a sandbox; the verdict comes from a Python that runs none of it.
import { t } from "../dom.js";
import { Python, RUN_SECONDS } from "./python.js";
import { Sandbox } from "./sandbox.js";

const AT_ONCE = 3; // starting a Python takes longer than marking with it

const judge = new Python();

/** The judge's reply. It gets a second try, since a busy computer can make its first request time out. */
export async function ask(request, signal) {
  let reply = await judge.request(request, { signal });
  if (["timeout", "crashed"].includes(reply.status)) reply = await judge.request(request, { signal });
  signal.throwIfAborted();
  if (reply.status === "unavailable") throw new Error(t("Python could not be loaded.", "Python 加载失败。"));
  return reply;
}

function failure(error) {
  if (error.name === "TimeoutError") {
    return { status: "failed", words: t(`The code was stopped after ${RUN_SECONDS} seconds.`, `代码运行超过 ${RUN_SECONDS} 秒，已被中止。`) };
  }
  return { status: "failed", words: t("The code brought Python down.", "代码导致 Python 意外退出。"), evidence: error.message };
}

/** The mark that takes no Python, if there is one. */
function plainMark(student, { id, answer: right }) {
  const answer = student.answers.get(id);
  if (right && student.notebook) return { status: "unrecorded", words: t("A notebook records no answers to questions.", "笔记本不记录选择题的作答。") };
  if (answer === null) return { status: "unattempted", words: t("No cell defines this function. It may have been deleted.", "没有单元格定义这个函数，可能已被删除。") };
  if (answer === undefined) return { status: "unattempted", words: "" };
  if (right) return answer === right ? { status: "correct", words: "" } : { status: "wrong", words: "", misconception: answer };
}

/** One answer's mark. Status "failed" means that the sandbox has closed. */
async function codeMark(sandbox, id, source, signal) {
  const outcome = await sandbox.attempt(id, source).catch(failure);
  if (outcome.status) return outcome;
  const mark = await ask({ action: "mark", id, outcome }, signal);
  const judged = !["timeout", "crashed"].includes(mark.status);
  return judged ? mark : { status: "unchecked", words: t("The code's results could not be judged.", "无法判定代码返回的结果。") };
}

/** Fill in each student's `marks`, and yield the student when all are there. */
export async function* markAll(students, exercises, signal) {
  const chapters = [...new Set(exercises.map(({ id }) => id.slice(0, 2)))];
  const sandboxes = []; // the current student's first; the others are starting, and have run nobody's code
  const closeAll = () => sandboxes.splice(0).forEach((sandbox) => sandbox.close());
  let kit;
  try {
    for (const student of students) {
      const marks = new Map(exercises.map((exercise) => [exercise.id, plainMark(student, exercise)]));
      const toRun = [...marks.keys()].filter((id) => !marks.get(id));
      for (const id of toRun) {
        kit ??= await Sandbox.kit(chapters, signal);
        while (sandboxes.length < Math.min(AT_ONCE, students.length - students.indexOf(student))) sandboxes.push(new Sandbox(kit, signal));
        await sandboxes[0].ready;
        marks.set(id, await codeMark(sandboxes[0], id, student.answers.get(id), signal));
        if (marks.get(id).status === "failed") closeAll(); // they may have shared a process with it
        signal.throwIfAborted();
      }
      if (toRun.length) sandboxes.shift()?.close();
      student.marks = marks;
      yield student;
    }
  } finally {
    closeAll();
  }
}
