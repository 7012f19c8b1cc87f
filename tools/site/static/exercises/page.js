// Brings a page's exercises to life. The editor and Python are loaded later, by the task that first needs them.
import { make, t } from "../dom.js";
import { keepingNotice } from "./keeping.js";
import { setUpQuiz } from "./quiz.js";
import * as store from "./store.js";
import { setUpTask } from "./task.js";

let cardInUse = null;

function setUp(card) {
  const id = card.id.replace("exercise-", "");
  (card.matches(".code") ? setUpTask : setUpQuiz)(card, id);
  const mark = make("span", { className: "done" }, t("✓ Done", "✓ 已完成"));
  card.querySelector("p").append(mark);
  store.watch((all) => (mark.hidden = !all[id]?.solved));
  for (const event of ["click", "input"]) card.addEventListener(event, () => (cardInUse = card), { capture: true });
  card.append(keepingNotice(() => cardInUse === card));
}

document.querySelectorAll(".exercise:is(.code, .quiz)").forEach(setUp);

const view = document.getElementById("progress-view");
if (view) import("./progress.js").then(({ setUpProgress }) => setUpProgress(view, setUp));
