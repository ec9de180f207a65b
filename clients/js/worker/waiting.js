// Three ways for a search, deep in WebAssembly, to get the worker's messages. None needs special HTTP headers.

/** @import { MessagePort } from "node:worker_threads" */
/** @import { Exports } from "../lib/instance.js" */

import { nodeThreads } from "../lib/platform.js";

/** @typedef {(...numbers: number[]) => boolean | Promise<boolean>} Wait */

/**
 * @typedef {object} Waiting
 * @property {(isReady: () => boolean, then: () => boolean) => ReturnType<Wait>} wait Lets messages in until it is ready.
 * @property {(wait: Wait) => WebAssembly.ImportValue} asImport
 * @property {(entry: () => unknown) => unknown} call Calls an entry that may use such imports.
 */

/** Room for the locals of the deepest search, in pages of 64 KiB. */
const SAVED_STACK_PAGES = 32;
const UNWINDING = 1;
const REWINDING = 2;

/**
 * Node lets a thread take its messages at any time.
 * @param {MessagePort} port
 * @param {(message: any) => void} receive
 * @returns {Waiting}
 */
export function blocking(port, receive) {
  const neverSet = new Int32Array(new SharedArrayBuffer(4));
  return {
    wait(isReady, then) {
      for (;;) {
        const taken = nodeThreads.receiveMessageOnPort(port);
        if (taken) receive(taken.message);
        else if (isReady()) return then();
        else Atomics.wait(neverSet, 0, 0, 1);
      }
    },
    asImport: (wait) => wait,
    call: (entry) => entry(),
  };
}

/**
 * A browser gives none to a worker that computes. One with JavaScript Promise Integration sets the search aside for free.
 * @param {() => Promise<unknown>} nextMessage
 * @returns {Waiting}
 */
export function suspending(nextMessage) {
  const { Suspending, promising } = /** @type {any} */ (WebAssembly);
  return {
    wait: waitBetweenTasks(nextMessage),
    asImport: (wait) => new Suspending(wait),
    call: (entry) => promising(entry)(),
  };
}

/**
 * Older browsers get a slower module, which Binaryen's Asyncify has taught to unwind its own stack and build it again.
 * @param {() => Promise<unknown>} nextMessage
 * @param {() => Exports} exportsOf
 * @returns {Waiting}
 */
export function unwinding(nextMessage, exportsOf) {
  let savedStack = 0;
  /** @type {ReturnType<Wait>} */
  let outcome = false;

  /** @param {Wait} wait @returns {Wait} */
  const asImport =
    (wait) =>
    (...numbers) => {
      const exports = exportsOf();
      if (exports.asyncify_get_state() === REWINDING) {
        exports.asyncify_stop_rewind();
        return outcome;
      }
      outcome = wait(...numbers);
      savedStack ||= exports.memory.grow(SAVED_STACK_PAGES) * 2 ** 16;
      const room = [savedStack + 8, savedStack + SAVED_STACK_PAGES * 2 ** 16];
      new Uint32Array(exports.memory.buffer, savedStack).set(room);
      exports.asyncify_start_unwind(savedStack);
      return false;
    };

  /** @param {() => unknown} entry */
  async function call(entry) {
    const exports = exportsOf();
    for (;;) {
      const result = entry();
      if (exports.asyncify_get_state() !== UNWINDING) return result;
      exports.asyncify_stop_unwind();
      outcome = await outcome;
      exports.asyncify_start_rewind(savedStack);
    }
  }

  return { wait: waitBetweenTasks(nextMessage), asImport, call };
}

/** @param {() => Promise<unknown>} nextMessage @returns {Waiting["wait"]} */
function waitBetweenTasks(nextMessage) {
  // A message to itself goes behind those that wait. A timer would idle for 4 ms.
  const { port1, port2 } = new MessageChannel();
  return async (isReady, then) => {
    await new Promise((resolve) => {
      port1.onmessage = resolve;
      port2.postMessage(null);
    });
    while (!isReady()) await nextMessage();
    return then();
  };
}
