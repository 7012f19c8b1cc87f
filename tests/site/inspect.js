// What test_browser.py asks of a page. Each function returns the faults that it finds.
window.inspect = {
  /** Serious and critical axe-core findings. */
  async accessibility() {
    const { violations } = await axe.run(document, { resultTypes: ["violations"], preload: false });
    return violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.slice(0, 3).map((node) => `${id}: ${node.html.slice(0, 150)} ${node.failureSummary}`));
  },

  /** Spares axe thousands of alike spans: formulas become plain text, and each colour of code stays once. */
  simplify() {
    for (const formula of document.querySelectorAll(".katex")) formula.replaceChildren("x");
    const seen = new Set();
    for (const code of document.querySelectorAll(".highlight pre")) {
      const place = code.parentElement.parentElement.className + code.closest("details")?.className;
      for (const token of code.querySelectorAll("span")) {
        if (seen.has(place + token.className)) token.replaceWith(token.textContent);
        else if (token.textContent.trim()) seen.add(place + token.className);
      }
      code.normalize();
    }
  },

  /** Elements that make the page scroll sideways. */
  overflowing() {
    const { scrollWidth, clientWidth } = document.documentElement;
    if (scrollWidth <= clientWidth) return [];
    const blocks = [...document.querySelectorAll("section > :not(section), header > *, main > :not(article)")];
    const spills = (block) => getComputedStyle(block).overflowX === "visible";
    const wide = blocks.filter(spills).filter((block) => block.getBoundingClientRect().left + block.scrollWidth > clientWidth);
    return [`${scrollWidth} px in ${clientWidth}`, ...wide.map((block) => block.textContent.slice(0, 80))];
  },

  /** Code, tables and formulas that are wider than their box. */
  clipped(which = "") {
    return [...document.querySelectorAll(`article :is(pre, .table, .text_html, .math.display)${which}`)]
      .filter((box) => box.scrollWidth > box.clientWidth + 2)
      .map((box) => box.textContent.slice(0, 80));
  },

  /** Labels with no Chinese in them, unless their words are names that the Chinese prose uses too. */
  english() {
    const chinese = /\p{Script=Han}/u;
    const all = (selector) => [...document.querySelectorAll(selector)];
    const prose = all("article section > p").map((p) => p.textContent).join(" ");
    const ownText = (element) => {
      const copy = element.cloneNode(true);
      copy.querySelectorAll("code, .math").forEach((part) => part.remove());
      return copy.textContent;
    };
    const labels = [
      ...all("button, summary, label, legend, option, .tool:not([lang=en]), .skip, footer, small").map(ownText),
      ...["title", "aria-label", "placeholder"].flatMap((name) => all(`[${name}]`).map((e) => e.getAttribute(name))),
    ];
    return labels.filter((label) => !chinese.test(label) && label.match(/[A-Za-z][a-z]{2,}/g)?.some((word) => !prose.includes(word)));
  },
};
