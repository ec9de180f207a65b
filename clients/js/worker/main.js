// An engine's thread, which `build/main.js` joins into one script. It is sent the module with the entry to call, then lines,
// and the files that it has asked for. It posts lines, the names of files, and `null` once the engine has quit.

import { Instance } from "../lib/instance.js";
import { nodeThreads } from "../lib/platform.js";
import { blocking, suspending, unwinding } from "./waiting.js";

const port = nodeThreads?.parentPort;
const post = (/** @type {unknown} */ message) => (port ? port.postMessage(message) : postMessage(message));

/** @type {string[]} */
const lines = [];
/** @type {(ArrayBuffer | undefined)[]} */
const files = [];
/** @type {(value?: unknown) => void} */
let wake = () => {};
const nextMessage = () => new Promise((resolve) => (wake = resolve));

/** @param {string | { file?: ArrayBuffer } | { module: WebAssembly.Module, entry: string }} message */
function receive(message) {
  if (typeof message === "string") lines.push(message);
  else if ("module" in message) serve(message.module, message.entry).catch(throwToParent);
  else files.push(message.file);
  wake();
}

/** A browser tells the parent of an error that is thrown, but not of a promise that is rejected. @param {Error} error */
function throwToParent(error) {
  setTimeout(() => {
    throw error;
  });
}

/** @param {WebAssembly.Module} module @param {string} entry */
async function serve(module, entry) {
  const canUnwind = WebAssembly.Module.exports(module).some(({ name }) => name === "asyncify_get_state");
  const { wait, asImport, call } = port
    ? blocking(port, receive)
    : (canUnwind ? unwinding : suspending)(nextMessage, () => instance.exports);
  /** The time that downloads have taken, which would otherwise leave a first search none of its own. */
  let downloading = 0;

  /** @param {string | Uint8Array | undefined} contents @returns {boolean} */
  const deliver = (contents) => contents !== undefined && (instance.fillInbox(contents), true);
  const deliverLines = () => deliver(lines.length > 0 ? lines.splice(0).join("\n") : undefined);

  /** @param {number} at @param {number} length */
  function load(at, length) {
    const started = performance.now();
    post({ wanted: instance.text(at, length) });
    const deliverFile = () => {
      const file = files.shift();
      downloading += performance.now() - started;
      return deliver(file && new Uint8Array(file));
    };
    return wait(() => files.length > 0, deliverFile);
  }

  /** @type {Instance} */
  const instance = new Instance(module, post, {
    now: () => performance.timeOrigin + performance.now() - downloading,
    poll: asImport(() => wait(() => true, deliverLines)),
    load: asImport(load),
  });
  do {
    while (!deliverLines()) await nextMessage();
  } while (!(await call(instance.exports[entry])));
  post(null);
}

if (port) port.on("message", receive);
else addEventListener("message", ({ data }) => receive(data));
