// Reading the files that a class handed in, and deciding which belong to one student. No code is run here.
import { parse } from "./answers.js";
import { t } from "../dom.js";

const MAX_MB = 30;
const NAME_LINE = /^[#* \t]*(?:name|姓名)[* \t]*[:：][* \t]*(.*[^*\s])/im;

export const pathOf = (file) => file.webkitRelativePath.replace(/^[^/]*\//, "") || file.name;

/** A question counts by the first choice ever made, since that choice shows whether it was right. */
function savedAnswers(text) {
  const { name, exercises } = parse(text);
  const entries = Object.entries(exercises).map(([id, { code, picks = [], earlier = [] }]) => [id, code ?? [...earlier, picks].flat()[0]]);
  return { name, answers: new Map(entries.filter(([, answer]) => answer !== undefined)) };
}

async function notebookAnswers(cells, ask) {
  const textOf = (cell) => [cell?.source ?? ""].flat().join("");
  const sources = cells.filter((cell) => cell?.cell_type === "code").map(textOf);
  const checked = [...sources.join("\n").matchAll(/exercises\.get\(["'](\w+)/g)].map((match) => match[1]);
  const ids = [...cells.map((cell) => cell?.metadata?.exercise), ...checked].filter((id) => typeof id === "string");
  if (!ids.length) throw new RangeError(t("This notebook holds no exercise of the course.", "这个笔记本中没有本课程的练习。"));
  const { answers } = await ask({ action: "notebook_answers", sources, ids });
  if (!answers) throw new RangeError(t("The notebook's code could not be read.", "无法读取笔记本中的代码。"));
  return { name: textOf(cells[0]).slice(0, 5000).match(NAME_LINE)?.[1], answers: new Map(Object.entries(answers)), notebook: true };
}

/** {name, answers, notebook}, by what the file holds and not by what it is called. An answer of null was deleted. */
export async function read(file, ask) {
  if (file.size > MAX_MB * 1e6) throw new RangeError(t(`It is larger than ${MAX_MB} MB.`, `文件超过 ${MAX_MB} MB。`));
  const bytes = await file.arrayBuffer();
  let text, data;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    data = JSON.parse(text);
  } catch {
    throw new RangeError(
      t(
        "It is damaged, or is neither saved answers nor a notebook in UTF-8. A ZIP file must be unpacked first.",
        "文件已损坏，或者不是 UTF-8 编码的作答文件或笔记本。ZIP 压缩包需要先解压。",
      ),
    );
  }
  return Array.isArray(data?.cells) ? notebookAnswers(data.cells, ask) : savedAnswers(text);
}

/** Files that give the same name share a row, unless they answer an exercise differently: they may be two people's. */
export function enrol(students, path, { name: typed, answers, notebook = false }) {
  const given = (typed ?? "").normalize().replace(/\s+/g, " ").trim().slice(0, 100);
  const name = given || path.replace(/\.\w+$/, "");
  const namesakes = students.filter((other) => other.name.toLowerCase() === name.toLowerCase());
  const agrees = (other) => [...answers].every(([id, answer]) => answer === null || (other.answers.get(id) ?? answer) === answer);
  const same = namesakes.find((other) => given && other.named && agrees(other));
  if (same) {
    for (const [id, answer] of answers) same.answers.set(id, same.answers.get(id) ?? answer);
    same.files.push(path);
    same.notebook &&= notebook;
    return;
  }
  const student = { name, named: Boolean(given), files: [path], answers, notebook, marks: new Map() };
  if (namesakes.length) for (const one of [...namesakes, student]) one.namesake = true;
  students.push(student);
}
