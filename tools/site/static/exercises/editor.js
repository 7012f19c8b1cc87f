// A code editor. It is a plain textarea until it comes near the screen, and stays one if CodeMirror cannot load.
import { make, t } from "../dom.js";

export function makeEditor({ id, label, onInput, onCheck, onRun }) {
  const keys = t(
    "Shift+Enter checks, Ctrl+Enter (⌘+Enter) runs. Tab indents; Esc, then Tab, leaves the editor.",
    "Shift+Enter 检查，Ctrl+Enter（⌘+Enter）运行。Tab 缩进；先按 Esc 再按 Tab 可离开编辑器。",
  );
  const area = make("textarea", { spellcheck: false, autocapitalize: "off", ariaLabel: label });
  area.setAttribute("autocorrect", "off");
  area.setAttribute("aria-describedby", `${id}-keys`);
  const printed = make("div", { className: "printed" }); // paper cannot scroll an editor
  const box = make("div", { className: "editor" }, area, printed);

  let write = (text) => (area.value = text);
  const remember = (text) => {
    printed.textContent = text;
    area.rows = Math.max(6, text.split("\n").length);
  };
  const typed = (text) => {
    remember(text);
    onInput(text);
  };
  area.addEventListener("input", () => typed(area.value));

  const nearby = new IntersectionObserver(
    async (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      nearby.disconnect();
      const { replaceTextarea } = await import("./codemirror.js");
      write = replaceTextarea(area, { onInput: typed, onCheck, onRun });
      box.after(make("div", { className: "keys", id: `${id}-keys` }, keys));
    },
    { rootMargin: "300px" },
  );
  nearby.observe(box);

  return {
    box,
    text: () => printed.textContent,
    show(text) {
      if (printed.textContent === text) return;
      remember(text);
      write(text);
    },
  };
}
