// Takes the place of the page's own `transport.js`, and answers from WebAssembly what that asks of the server.

import { answerer, toJson } from "../lib/instance.js";
import { EngineThread, engineModule } from "../lib/thread.js";

export const NO_ANSWER = "the engine cannot be loaded. Reload the page to try again";

/** The endpoints that use tables or books, and so may wait for a download. They have a worker, so that the board never waits with them. */
const SLOW_ENDPOINTS = ["values", "review", "book", "open-book"];

/** @typedef {{ ok: boolean, text: string }} Reply */

const FILES = new URL("../files/", import.meta.url);
const workerAddress = new URL("worker.js", FILES);

/** @param {string} name @returns {Promise<ArrayBuffer>} */
async function load(name) {
  const response = await fetch(new URL(name, FILES));
  if (!response.ok) throw new Error(`error ${response.status}`);
  return response.arrayBuffer();
}

function cannotWait() {
  throw new Error("only SLOW_ENDPOINTS may search or load a file");
}

const quickEndpoints = engineModule(load).then((module) =>
  answerer(module, "page_endpoints", { now: Date.now, poll: cannotWait, load: cannotWait }),
);

/** @type {EngineThread | null} */
let slowEndpoints = null;
/** Oldest first. @type {{ resolve: (reply: Reply) => void, reject: (cause: Error) => void }[]} */
const awaited = [];

/** @param {string} request @returns {Promise<Reply>} */
function askWorker(request) {
  slowEndpoints ??= new EngineThread("page_endpoints", {
    load,
    workerAddress,
    onLine: (line) => awaited.shift()?.resolve(JSON.parse(line)),
    onEnd(cause) {
      slowEndpoints = null;
      for (const { reject } of awaited.splice(0)) reject(cause);
    },
  });
  slowEndpoints.send(request);
  return new Promise((resolve, reject) => awaited.push({ resolve, reject }));
}

// There is none on plain HTTP, except from localhost. The page then works, but not offline.
navigator.serviceWorker?.register("service-worker.js").catch(console.warn);

/** @param {string} name @param {string} body @returns {Promise<Response>} */
export async function post(name, body) {
  const ask = SLOW_ENDPOINTS.includes(name) ? askWorker : await quickEndpoints;
  const { ok, text } = await ask(toJson([name, body]));
  return new Response(text, { status: ok ? 200 : 400 });
}

export const connectEngine = () => new WorkerSocket();

/** As much of a WebSocket as the page uses. */
class WorkerSocket extends EventTarget {
  /** @type {number} */
  readyState = WebSocket.OPEN;
  #thread = new EngineThread("page_search", {
    load,
    workerAddress,
    onLine: (data) => this.dispatchEvent(new MessageEvent("message", { data })),
    onEnd: (cause) => this.close(`the engine has failed: ${cause.message}`),
  });

  /** @param {string} request */
  send(request) {
    this.#thread.send(request);
  }

  /** @param {string} [reason] */
  close(reason) {
    this.#thread.end();
    this.readyState = WebSocket.CLOSED;
    queueMicrotask(() => this.dispatchEvent(new CloseEvent("close", { reason })));
  }
}
