// What the site's scripts share. Strings always become text, never HTML.

export const lang = document.documentElement.lang.slice(0, 2);

export const t = (english, chinese) => (lang === "zh" ? chinese : english);

/** The theme's labels, in the page's language. */
export const labels = document.body.dataset;

export const all = (selector) => [...document.querySelectorAll(selector)];

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const button = (className, label, onclick) => make("button", { type: "button", className, onclick }, label);

export function download(blob, name) {
  const link = make("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
