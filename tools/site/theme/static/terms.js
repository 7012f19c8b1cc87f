// A term's definition in place, taken from the glossary's page when first wanted; and that page's filter.
import { all, labels, make } from "./dom.js";
import { plain } from "./words.js";

const MARGIN = 8;
const HOVER_DELAY = 250; // ms: a pointer that only passes opens nothing, and can cross to the card
const card = make("span", { id: "definition", role: "note" });
let glossary, current, timer;

async function rowOf(link) {
  glossary ??= fetch(link.pathname).then(async (reply) => new DOMParser().parseFromString(await reply.text(), "text/html"));
  return (await glossary).getElementById(link.hash.slice(1)).cloneNode(true);
}

function hide() {
  clearTimeout(timer);
  current?.removeAttribute("aria-describedby");
  current = null;
  card.remove();
}

async function show(link) {
  hide();
  current = link;
  const [names, meaning, chapter] = [...(await rowOf(link)).cells].map((cell) => cell.firstElementChild);
  if (current !== link) return;
  names.querySelector("br").replaceWith(" · ");
  const further = make("a", { href: chapter.querySelector("a").getAttribute("href") }, `${labels.explained} →`);
  card.replaceChildren(make("b", {}, ...names.childNodes), make("span", {}, ...meaning.childNodes), further);
  link.after(card); // so that Tab goes from the term to the card's link
  link.setAttribute("aria-describedby", card.id);
  const { left, top, bottom } = link.getClientRects()[0];
  const fitsBelow = bottom + card.offsetHeight + MARGIN < innerHeight;
  card.style.left = `${Math.max(MARGIN, Math.min(left, document.documentElement.clientWidth - card.offsetWidth - MARGIN))}px`;
  card.style.top = `${fitsBelow ? bottom + 4 : top - card.offsetHeight - 4}px`;
}

function soon(action) {
  clearTimeout(timer);
  timer = setTimeout(action, HOVER_DELAY);
}
const onMouse = (target, event, action) => target.addEventListener(event, ({ pointerType }) => pointerType === "mouse" && soon(action));

for (const link of all("a.term")) {
  const preview = () => current === link || show(link).catch(hide);
  onMouse(link, "pointerenter", preview);
  onMouse(link, "pointerleave", hide);
  link.addEventListener("focusin", () => link.matches(":focus-visible") && soon(preview));
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    show(link).catch(() => location.assign(link.href));
  });
}
onMouse(card, "pointerenter", () => {});
onMouse(card, "pointerleave", hide);
for (const event of ["pointerdown", "focusin"]) {
  addEventListener(event, ({ target }) => target === current || card.contains(target) || hide(), { capture: true });
}
addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  if (card.contains(document.activeElement)) current.focus();
  hide();
});
addEventListener("scroll", () => card.isConnected && hide());

function addFilter(rows) {
  const squeezed = (text) => plain(text).replace(/[\s\p{P}]/gu, "");
  const input = make("input", { type: "search", placeholder: labels.filter, ariaLabel: labels.filter });
  const status = make("p", { className: "status", role: "status" });
  const sections = all("article > section > section");
  input.addEventListener("input", () => {
    const wanted = squeezed(input.value);
    for (const row of rows) row.hidden = !squeezed(`${row.cells[0].textContent}|${row.cells[1].textContent}|${row.dataset.also ?? ""}`).includes(wanted);
    for (const section of sections) section.hidden = wanted && !section.querySelector("tr[id]:not([hidden])");
    status.textContent = wanted && labels.termsFound.replace("{count}", rows.filter((row) => !row.hidden).length);
  });
  sections[0].before(make("div", { className: "filter" }, input, status));
}

const rows = all("tr[id^=term-]");
if (rows.length) addFilter(rows);
