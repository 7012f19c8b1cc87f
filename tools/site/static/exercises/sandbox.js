// A Python for one student's code, thrown away afterwards. docs/marking.md says what it does and does not promise.
// It is a worker in a frame with no origin (so no storage) whose policy forbids every request (so no network).
import { lang, make } from "../dom.js";
import { FOLDER, RUN_SECONDS, STALL_SECONDS } from "./python.js";

const FILES = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip", "numpy.zip", "sandbox.zip"];
const FRAME = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' blob:">
<script>onmessage = ({ data, ports }) => (self.worker = new Worker(URL.createObjectURL(data))).postMessage(null, ports)</script>`;

export class Sandbox {
  #frame = make("iframe", { sandbox: "allow-scripts", srcdoc: FRAME, hidden: true });
  #channel = new MessageChannel();
  #signal;

  /** All that a sandbox starts from, compiled by one that runs no student's code. Each gets a copy. */
  static async kit(chapters, signal) {
    const addresses = [...FILES.map((name) => FOLDER + name), new URL("sandbox-worker.js", import.meta.url).href];
    const download = async (address) => {
      const response = await fetch(address, { cache: "no-cache", signal });
      if (!response.ok) throw new Error(`${response.status} ${address}`);
      return [address.split("/").pop(), await response.arrayBuffer()];
    };
    const files = Object.fromEntries(await Promise.all(addresses.map(download)));
    const sandbox = new Sandbox(files, signal);
    await sandbox.ready;
    const [stdlib, packages] = await sandbox.#ask({ chapters }, STALL_SECONDS).finally(() => sandbox.close());
    return { ...files, "python_stdlib.zip": stdlib, "numpy.zip": undefined, "sandbox.zip": packages };
  }

  constructor(files, signal) {
    this.#signal = signal;
    const script = new Blob([files["sandbox-worker.js"]], { type: "text/javascript" });
    this.#frame.onload = () => this.#frame.contentWindow.postMessage(script, "*", [this.#channel.port2]);
    document.body.append(this.#frame);
    this.ready = this.#ask({ files }, STALL_SECONDS);
    this.ready.catch(() => {}); // nobody waits for one that is closed unused
  }

  /** What `source` returned on the task's cases, as text that nobody should trust. */
  async attempt(id, source) {
    const reply = await this.#ask({ request: JSON.stringify({ action: "attempt", lang, id, source }) }, RUN_SECONDS);
    return typeof reply === "string" && reply.length < 2e7 ? reply : "";
  }

  close() {
    this.#channel.port1.close();
    this.#frame.remove();
  }

  /** The worker's reply. Closes the sandbox and rejects after an error, an abort or `seconds`, with a TimeoutError. */
  #ask(message, seconds) {
    const signal = AbortSignal.any([this.#signal, AbortSignal.timeout(seconds * 1000)]);
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      signal.onabort = () => reject(signal.reason);
      this.#channel.port1.onmessage = ({ data }) => (data?.reply ? resolve(data.reply) : reject(new Error(typeof data?.error === "string" ? data.error.slice(-500) : "")));
      this.#channel.port1.postMessage(message);
    })
      .catch((error) => {
        this.close();
        throw error;
      })
      .finally(() => (signal.onabort = this.#channel.port1.onmessage = null));
  }
}
