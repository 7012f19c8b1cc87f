// For what is wider than the screen: a sign that it scrolls, and figures that open at full size.
import { all, labels, make } from "./dom.js";

/** What scrolls sideways says so and takes the keyboard's focus; what fits adds no tab stop. */
function markScroller(box) {
  const hidden = box.scrollWidth - box.clientWidth;
  const scrolls = hidden > 2 && getComputedStyle(box).overflowX !== "visible";
  for (const [name, value] of [["tabindex", 0], ["data-scroll", labels.sideways]]) {
    if (scrolls) box.setAttribute(name, value);
    else box.removeAttribute(name);
  }
  box.classList.toggle("more", scrolls && box.scrollLeft < hidden - 2);
}

const watcher = new ResizeObserver((changes) => requestAnimationFrame(() => changes.forEach(({ target }) => markScroller(target))));
document.fonts.ready.then(() => {
  for (const box of all("article :is(pre, .table, .math.display, .text_html, p:has(.math))")) {
    watcher.observe(box);
    box.addEventListener("scroll", () => markScroller(box));
  }
});

function enlarge(figure) {
  const picture = make("div", { tabIndex: 0, role: "group", ariaLabel: figure.alt }, figure.cloneNode());
  const dialog = make("dialog", { className: "enlarged", ariaLabel: labels.enlarge }, make("button", {}, labels.close), picture);
  dialog.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

for (const figure of all("article .cell_output img")) {
  const button = make("button", { className: "enlarge", title: labels.enlarge });
  button.addEventListener("click", () => enlarge(figure));
  figure.replaceWith(button);
  button.append(figure);
}
