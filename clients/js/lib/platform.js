// What differs between Node and a browser.

/** Unlike an import, this keeps bundlers from looking for Node's modules. */
export const nodeThreads = globalThis.process?.getBuiltinModule?.("node:worker_threads");

/** The engine's module that works here. `worker/waiting.js` says why there are two. */
export const ENGINE_MODULE = nodeThreads || "Suspending" in WebAssembly ? "engine.wasm" : "engine-asyncify.wasm";

/**
 * @typedef {object} Thread
 * @property {(message: unknown) => void} postMessage
 * @property {() => unknown} terminate
 */

/**
 * @param {URL | string} script The worker's address, or else its source, since bundlers lose a file of its own.
 * @param {(message: any) => void} onMessage
 * @param {(error: Error) => void} onError
 * @returns {Thread}
 */
export function startWorker(script, onMessage, onError) {
  if (nodeThreads && typeof script === "string") {
    // Some of this process's flags, such as --input-type, would keep a worker from starting.
    return new nodeThreads.Worker(script, { eval: true, execArgv: [] }).on("message", onMessage).on("error", onError);
  }
  const address =
    script instanceof URL ? script.href : URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const worker = new Worker(address);
  worker.addEventListener("message", () => URL.revokeObjectURL(address), { once: true });
  worker.onmessage = ({ data }) => onMessage(data);
  worker.onerror = ({ message }) =>
    onError(new Error(message ?? `the engine's worker cannot be started from ${address}`));
  return worker;
}
