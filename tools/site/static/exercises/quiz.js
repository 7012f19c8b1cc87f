// A question. Its options unfold by themselves; this remembers which were chosen, and lets it be taken again.
import { button, make, t } from "../dom.js";
import * as store from "./store.js";

export function takeAgain(id) {
  const { picks = [], earlier = [] } = store.entry(id);
  if (picks.length) store.update(id, { picks: [], earlier: [...earlier, picks] });
}

export function setUpQuiz(card, id) {
  const options = [...card.querySelectorAll(".option")];
  for (const option of options) {
    const { key, status } = option.dataset;
    option.open = store.entry(id).picks?.includes(key) ?? false;
    option.querySelector("summary").addEventListener("click", () => {
      if (option.open) return;
      const { picks = [], solved = false } = store.entry(id);
      store.update(id, { picks: [...new Set([...picks, key])], solved: solved || status === "correct" });
    });
  }
  const again = button("again", t("Take it again", "再做一次"), () => {
    takeAgain(id);
    options[0].querySelector("summary").focus();
  });
  const buttons = make("div", { className: "buttons" }, again);
  card.append(buttons);
  store.watch((all) => {
    buttons.hidden = !all[id]?.picks?.length;
    if (buttons.hidden) for (const option of options) option.open = false;
  });
}
