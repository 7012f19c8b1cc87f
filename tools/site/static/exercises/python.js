// A Python in a worker, which starts when first asked and is replaced whenever it goes wrong.
// It knows nothing of editors or saved answers, and a page may have several.
import { lang, t } from "../dom.js";

export const RUN_SECONDS = 10;
export const STALL_SECONDS = 90;
// Python is served once, with the English edition.
export const FOLDER = new URL(t("../python/", "../../../en/_static/python/"), import.meta.url).href;

const WORDS = {
  unavailable: t(
    "Python could not be loaded. Try again, or do this task in the notebook.",
    "Python 加载失败。可以再试一次，或者改在笔记本中完成本题。",
  ),
  timeout: t(
    `Your code was stopped after ${RUN_SECONDS} seconds. Is there a loop that never ends?`,
    `代码运行超过 ${RUN_SECONDS} 秒，已被中止。是不是有一个停不下来的循环？`,
  ),
  crashed: t(
    "Python stopped while running your code. It may have run out of memory. The next check starts it afresh.",
    "Python 在运行你的代码时意外退出，可能是内存不足。下次检查时会重新启动。",
  ),
  stopped: t("Stopped.", "已停止。"),
};

const failure = (status) => ({ status, words: WORDS[status] });

export class Python {
  #worker = null;
  #queue = Promise.resolve();
  #ready = false;
  #loadingListeners = new Set();

  /** Load Python ahead of need, with all that the task `id` imports. If that fails, the next request tries again. */
  prepare(id) {
    if (!this.#worker) this.request({ action: "prepare", id });
  }

  /**
   * The reply of mlcourse.exercises.in_page to {action, id, source}: {status, words, headline, evidence, output}.
   * Requests take turns. A failure or an abort is a reply too, whose status is a key of WORDS.
   */
  request(request, { signal = new AbortController().signal, onLoading = () => {}, onRunning = () => {} } = {}) {
    this.#loadingListeners.add(onLoading);
    if (!this.#ready) onLoading(0);
    const stopped = new Promise((resolve) => signal.addEventListener("abort", () => resolve(failure("stopped"))));
    this.#queue = this.#queue.then(() => this.#serve(request, signal, onRunning));
    return Promise.race([this.#queue, stopped]).finally(() => this.#loadingListeners.delete(onLoading));
  }

  async #serve(request, signal, onRunning) {
    if (signal.aborted) return failure("stopped");
    try {
      if (!this.#worker) {
        this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
        await this.#ask({ folder: FOLDER }, { seconds: STALL_SECONDS, silent: "unavailable", broken: "unavailable", signal });
        this.#ready = true;
      }
      onRunning();
      return await this.#ask({ request: { lang, ...request } }, { seconds: RUN_SECONDS, silent: "timeout", broken: "crashed", signal });
    } catch (reason) {
      this.#worker?.terminate();
      [this.#worker, this.#ready] = [null, false];
      return failure(reason in WORDS ? reason : "unavailable");
    }
  }

  /** The worker's reply. Rejects with a key of WORDS after an error, `seconds` of silence, or an abort. */
  #ask(message, { seconds, silent, broken, signal }) {
    const worker = this.#worker;
    let timer, abort;
    return new Promise((resolve, reject) => {
      const wait = () => {
        clearTimeout(timer);
        timer = setTimeout(() => reject(silent), seconds * 1000);
      };
      signal.addEventListener("abort", (abort = () => reject("stopped")));
      worker.onerror = () => reject(broken);
      worker.onmessage = ({ data }) => {
        if (data.reply) return resolve(data.reply);
        if (data.error) return console.warn(data.error), reject(broken);
        wait();
        for (const listener of this.#loadingListeners) listener(data.loaded);
      };
      wait();
      worker.postMessage(message);
    }).finally(() => {
      worker.onmessage = null;
      clearTimeout(timer);
      signal.removeEventListener("abort", abort);
    });
  }
}
