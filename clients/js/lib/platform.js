// What differs between Node and a browser.

// Unlike an import, this keeps bundlers from looking for Node's modules.
const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
const threads = globalThis.process?.getBuiltinModule?.("node:worker_threads");

/** @returns {Promise<WebAssembly.Module>} */
export async function compile() {
  const address = new URL("../dist/qirkat.wasm", import.meta.url);
  if (files) return WebAssembly.compile(await files.readFile(address));
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} cannot be loaded: error ${response.status}`);
  // Compiling it as a stream would need the host to know the file's type.
  return WebAssembly.compile(await response.arrayBuffer());
}

/**
 * @typedef {object} Thread
 * @property {(message: unknown) => void} postMessage
 * @property {() => unknown} terminate
 */

/**
 * Starts `worker.js`.
 * @param {(line: string | null) => void} onMessage
 * @param {(error: Error) => void} onError
 * @returns {Thread}
 */
export function startWorker(onMessage, onError) {
  if (threads) {
    // Some of this process's flags, such as --input-type, would keep a worker from starting.
    const worker = new threads.Worker(new URL("./worker.js", import.meta.url), { execArgv: [] });
    return worker.on("message", onMessage).on("error", onError);
  }
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => onMessage(data);
  worker.onerror = (event) => onError(new Error(event.message ?? "the engine's worker cannot be loaded"));
  return worker;
}

/**
 * The worker's own end.
 * @param {(message: any) => void} onMessage
 * @returns {(line: string | null) => void} Posts a message.
 */
export function joinParent(onMessage) {
  const port = threads?.parentPort?.on("message", onMessage);
  if (port) return (line) => port.postMessage(line);
  addEventListener("message", ({ data }) => onMessage(data));
  return (line) => postMessage(line);
}

/** Lets waiting messages arrive. A timer would idle for 4 ms. @returns {Promise<unknown>} */
export function yieldToMessages() {
  return new Promise((resolve) => {
    if (threads) return setImmediate(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}
