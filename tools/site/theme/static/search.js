// The search page. A query in the other language is ranked in the other edition and answered in this one.
import { make } from "./dom.js";
import { searcher } from "./ranking.js";
import { HAN, sought } from "./words.js";

const SECTIONS_SHOWN = 2;
const input = document.querySelector(".search-form input");
const status = document.getElementById("search-status");
const results = document.getElementById("search-results");
const chinese = document.documentElement.lang.startsWith("zh");
const sentences = new Intl.Segmenter(document.documentElement.lang, { granularity: "sentence" });

const editions = {};
async function read(url) {
  const index = await (await fetch(url)).json();
  return { pages: index.pages, find: searcher(index) };
}
const load = (url) => (editions[url] ??= read(url));

/** The whole sentence that has most of the words, and the next one too if it is short. */
function excerpt(paragraphs, marks) {
  const candidates = paragraphs.flatMap((paragraph) => {
    const all = [...sentences.segment(paragraph)].map(({ segment }) => segment);
    return all.map((one, i) => {
      const text = one.length < (chinese ? 30 : 80) ? one + (all[i + 1] ?? "") : one;
      const unfinished = text.includes("…") || !/[.?!。？！]["”)）]?\s*$/.test(text); // as before a formula
      return { text, worth: marks.filter((mark) => one.search(mark) >= 0).length - unfinished / 2 };
    });
  });
  return candidates.sort((a, b) => b.worth - a.worth)[0]?.text.trim() ?? "";
}

function marked(text, marks) {
  const lit = Array(text.length).fill(false);
  for (const { 0: match, index } of marks.flatMap((mark) => [...text.matchAll(mark)])) lit.fill(true, index, index + match.length);
  const starts = [...lit.keys()].filter((i) => lit[i] !== lit[i - 1]);
  return starts.map((start, i) => make(lit[start] ? "mark" : "span", {}, text.slice(start, starts[i + 1])));
}

const heading = (href, text) => make("h2", {}, make("a", { href }, text));

function entryResult({ url, title, text, where }) {
  return make("li", { className: "entry" }, heading(url, title), make("p", {}, text), make("small", {}, where));
}

function pageResult(url, sections, hits, marks) {
  const item = make("li", {}, heading(url, sections[0].heading));
  for (const section of [...new Set(hits.map(({ position }) => sections[position] ?? sections[0]))].slice(0, SECTIONS_SHOWN)) {
    const link = section === sections[0] ? "" : make("a", { href: `${url}#${section.anchor}` }, section.heading);
    item.append(make("p", {}, link, ...marked(excerpt(section.text, marks), marks)));
  }
  return item;
}

async function resultsFor(query) {
  if (!sought(query).length) return [];
  const { pages, find } = await load("search.json");
  const { otherEdition } = results.dataset;
  let { entries, sections, marks } = find(query);
  if (otherEdition && HAN.test(query) !== chinese && !entries[0]?.words) {
    const abroad = (await load(`../${otherEdition}/search.json`)).find(query).sections;
    if (abroad.length) sections = abroad;
  }
  const byPage = [...Map.groupBy(sections, ({ url }) => url)];
  return [...entries.map(entryResult), ...byPage.map(([url, hits]) => pageResult(url, pages[url], hits, marks))];
}

async function search() {
  const query = input.value;
  const items = await resultsFor(query);
  if (query !== input.value) return; // the reader typed on
  results.replaceChildren(...items);
  const { found, nothing } = status.dataset;
  status.textContent = items.length ? found.replace("{count}", items.length) : query.trim() && nothing;
  history.replaceState(null, "", query ? `?${new URLSearchParams({ q: query })}` : location.pathname);
}

const update = () => search().catch(() => (status.textContent = status.dataset.failed));
input.value ||= new URLSearchParams(location.search).get("q") ?? ""; // the reader may have begun to type
input.addEventListener("input", (event) => event.isComposing || update());
input.addEventListener("compositionend", update);
input.form.addEventListener("submit", (event) => event.preventDefault());
update();
