// Keeping answers safe from the browser: asking it not to delete them, and offering a file where it may.
import { button, download, make, t } from "../dom.js";
import * as store from "./store.js";

const OFFER_AFTER = 5; // exercises changed since the last saved file

/** Download the answers. Stored text that cannot be read goes into the file too, just as it is. */
export function saveFile() {
  const data = { ...store.read(), ...(store.unreadable !== null && { unreadable: store.unreadable }) };
  const nothingElse = store.unreadable !== null && !Object.keys(data.exercises).length;
  const file = new Blob([nothingElse ? store.unreadable : JSON.stringify(data, null, 2)], { type: "application/json" });
  const name = ["mlcourse-progress", nothingElse ? "unreadable" : data.name].filter(Boolean).join("-");
  download(file, `${name}.json`);
  store.markFiled();
}

let persistent = false;
navigator.storage?.persisted?.().then((granted) => (persistent = granted));

// Firefox puts the request to the learner, so it waits for a first answer and is then repeated only now and then.
let counted = store.unfiled().length;
store.watch(async () => {
  const before = counted;
  counted = store.unfiled().length;
  if (counted > before && counted % OFFER_AFTER === 1 && !document.hidden) persistent ||= await navigator.storage?.persist?.();
});

/** A warning when answers cannot be stored, or else an offer of the file, when `isInUse()` and work has built up. */
export function keepingNotice(isInUse) {
  const offer = t(
    "Your answers are only in this browser, which may delete them: Safari does after seven days without a visit.",
    "你的作答只保存在这个浏览器里，可能被它清除：Safari 会在七天未访问本站后删除这些数据。",
  );
  const words = make("p");
  const notice = make("div", { className: "notice" }, words, make("div", { className: "buttons" }, button("keep", t("Save to a file", "保存到文件"), saveFile)));
  store.watch(() => {
    words.textContent = store.trouble || offer;
    notice.classList.toggle("unsaved", Boolean(store.trouble));
    notice.hidden = !store.trouble && (persistent || store.unfiled().length < OFFER_AFTER || !isInUse());
  });
  return notice;
}
