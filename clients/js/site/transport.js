// Takes the place of the page's own `transport.js`, and answers from WebAssembly what that asks of the server.

import { Instance } from "../lib/instance.js";
import { compile, startWorker } from "../lib/platform.js";

export const NO_ANSWER = "the engine cannot be loaded. Reload the page to try again";

const module = compile();
const referee = module.then((compiled) => Instance.of(compiled));

// There is none on plain HTTP, except from localhost. The page then works, but not offline.
navigator.serviceWorker?.register("service-worker.js").catch(console.warn);

/** @param {string} name @param {string} body @returns {Promise<Response>} */
export async function post(name, body) {
  const { ok, text } = (await referee).ask({ pageEndpoint: { name, body } });
  return new Response(text, { status: ok ? 200 : 400 });
}

export const connectEngine = () => new WorkerSocket();

/** As much of a WebSocket as the page uses. */
class WorkerSocket extends EventTarget {
  /** @type {number} */
  readyState = WebSocket.CONNECTING;
  #worker = startWorker(
    (data) => this.dispatchEvent(new MessageEvent("message", { data })),
    (error) => this.close(`the engine has failed: ${error.message}`),
  );

  constructor() {
    super();
    module.then((compiled) => {
      if (this.readyState !== WebSocket.CONNECTING) return;
      this.#worker.postMessage({ module: compiled, kind: "pageSearch" });
      this.readyState = WebSocket.OPEN;
      this.dispatchEvent(new Event("open"));
    });
  }

  /** @param {string} request */
  send(request) {
    this.#worker.postMessage(request);
  }

  /** @param {string} [reason] */
  close(reason) {
    this.#worker.terminate();
    this.readyState = WebSocket.CLOSED;
    queueMicrotask(() => this.dispatchEvent(new CloseEvent("close", { reason })));
  }
}
