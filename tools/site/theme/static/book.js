// Conveniences on top of pages that read well without them.
import { all, labels, make } from "./dom.js";

const contents = document.getElementById("book-contents");

// A copy button on each block of code.
for (const code of all("div[class*=highlight-]:not(.output) pre")) {
  const button = make("button", { className: "copy" }, labels.copy);
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(code.textContent.trimEnd());
      button.textContent = labels.copied;
    } catch {
      getSelection().selectAllChildren(code); // no clipboard without HTTPS
      button.textContent = labels.copyByHand;
    }
    setTimeout(() => (button.textContent = labels.copy), 2000);
  });
  code.after(button);
}

// The contents mark the section being read.
const sections = all("article > section > section");
const links = all("#book-contents .sections a");
const currentSection = () => sections.findLastIndex((one) => one.getBoundingClientRect().top < innerHeight / 3);
addEventListener("scroll", () => {
  const current = currentSection();
  links.forEach((link, index) => link.classList.toggle("reading", index === current));
});

const here = contents.querySelector("[aria-current]");
if (here) contents.scrollTop = here.offsetTop - innerHeight / 3;
contents.addEventListener("click", ({ target }) => {
  if (target.closest("a") && contents.matches(":popover-open")) contents.hidePopover();
});

// Paper cannot unfold a proof.
let unfolded = [];
addEventListener("beforeprint", () => {
  unfolded = all("article section > details:not([open])");
  unfolded.forEach((details) => (details.open = true));
});
addEventListener("afterprint", () => unfolded.forEach((details) => (details.open = false)));
