// Problems with fresh numbers. Python drew and solved them while building; this only compares numbers.
import { button, make, t } from "../dom.js";

const TYPED = /^([+-]?(?:\d+\.?\d*|\.\d+))\s*(?:(%)|\/\s*(\d+\.?\d*|\.\d+))?$/;

/** As mlcourse.exercises.drills.text.read_number, to which a test holds it. */
export function readNumber(typed, whole) {
  let text = typed.replace(/[！-～]/g, (wide) => wide.normalize("NFKC")).replaceAll("。", ".").replaceAll("−", "-").trim();
  if (whole && /^[1-9]\d{0,2}([,.\s]\d{3})+$/.test(text) && !text.endsWith(".000")) text = text.replace(/\D/g, "");
  const [, top, percent, bottom] = TYPED.exec(text.replaceAll(",", ".")) ?? [];
  const divisor = percent ? 100 : Number(bottom ?? 1);
  return top && divisor ? top / divisor : null;
}

function judge(pool, { whole, known }, typed) {
  const number = readNumber(typed, whole);
  if (number === null) return typed.trim() ? pool.unreadable : pool.blank;
  return known.find(([value, within]) => Math.abs(number - value) <= within)?.[2] ?? pool.unknown;
}

function setUp(card) {
  const [statement, solution, working] = [".statement", ".solution", ".working"].map((part) => card.querySelector(part));
  const field = make("input", { type: "text", autocomplete: "off", spellcheck: false });
  const verdict = make("div", { className: "verdict", role: "status" });
  let pool;
  let at = 0; // the problem that the page was built with
  let unseen = [];

  function say({ status, headline = "", words }) {
    verdict.className = "verdict";
    verdict.dataset.status = status;
    verdict.replaceChildren(make("p", {}, make("strong", {}, headline), words));
  }

  async function withPool(act) {
    try {
      pool ??= await (await fetch(new URL(`${card.id.replace("drill-", "")}.json`, import.meta.url))).json();
    } catch {
      const words = t("The problems did not load. Check your connection and try again.", "题目未能加载，请检查网络后重试。");
      return say({ status: "unavailable", words });
    }
    act();
  }

  function check() {
    const result = judge(pool, pool.problems[at], field.value);
    say(result);
    if (result.status === "correct") solution.open = true;
  }

  function another() {
    if (!unseen.length) unseen = [...pool.problems.keys()].filter((n) => n !== at);
    [at] = unseen.splice(Math.floor(Math.random() * unseen.length), 1);
    statement.innerHTML = pool.problems[at].statement; // our own HTML, with nothing of the reader's in it
    working.innerHTML = pool.problems[at].working;
    solution.open = false;
    field.value = "";
    verdict.replaceChildren();
    field.focus();
  }

  const form = make(
    "form",
    { className: "buttons", onsubmit: (event) => (event.preventDefault(), withPool(check)) },
    make("label", {}, t("Your answer", "你的答案"), field),
    make("button", { className: "check" }, t("Check", "检查")),
    button("another", t("New numbers", "换一组数"), () => withPool(another)),
  );
  field.oninput = () => verdict.classList.add("outdated");
  statement.ariaLive = "polite";
  solution.before(form, verdict);
}

document.querySelectorAll(".exercise.drill").forEach(setUp);
