// One instance of the WebAssembly module. `src/requests.rs` lists what it can be asked.
//
// A worker gets no messages while it computes, and memory cannot be shared without special HTTP headers. So the module
// is built with Binaryen's Asyncify, which lets a search unwind its stack for a moment and then go on where it was.

import { yieldToMessages } from "./platform.js";

const SLICE_MS = 10;
/** Room for the locals of the deepest search. */
const SAVED_STACK_BYTES = 2 ** 21;
const PAGE_BYTES = 2 ** 16;
const UNWINDING = 1;
const REWINDING = 2;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} inbox
 * @property {() => void} call
 * @property {() => number} asyncify_get_state
 * @property {(address: number) => void} asyncify_start_unwind
 * @property {() => void} asyncify_stop_unwind
 * @property {(address: number) => void} asyncify_start_rewind
 * @property {() => void} asyncify_stop_rewind
 */

/**
 * @typedef {object} Lines
 * @property {(line: string) => void} write Takes a line from the engine.
 * @property {() => string} read Gives the lines that have come for it, if any.
 */

export class Instance {
  /** @type {Exports} */
  #exports = /** @type {never} */ (null);
  #reply = "";
  #sliceEnd = 0;
  #savedStack = 0;

  /** @param {WebAssembly.Module} module @param {Lines} [lines] Only an instance that searches needs them. */
  static async of(module, lines) {
    const instance = new Instance();
    const host = {
      now: () => performance.timeOrigin + performance.now(),
      reply: (/** @type {number} */ at, /** @type {number} */ length) => (instance.#reply = instance.#text(at, length)),
      write: (/** @type {number} */ at, /** @type {number} */ length) => lines?.write(instance.#text(at, length)),
      poll: () => lines && instance.#poll(lines),
    };
    instance.#exports = /** @type {Exports} */ ((await WebAssembly.instantiate(module, { host })).exports);
    if (lines) instance.#savedStack = instance.#exports.memory.grow(SAVED_STACK_BYTES / PAGE_BYTES) * PAGE_BYTES;
    return instance;
  }

  /** For a request that does not search. @param {unknown} request @returns {any} */
  ask(request) {
    this.#begin(request);
    return this.#value();
  }

  /** For one that may. Only one runs at a time. @param {unknown} request @returns {Promise<any>} */
  async run(request) {
    const exports = this.#exports;
    this.#begin(request);
    while (exports.asyncify_get_state() === UNWINDING) {
      exports.asyncify_stop_unwind();
      await yieldToMessages();
      this.#sliceEnd = performance.now() + SLICE_MS;
      exports.asyncify_start_rewind(this.#savedStack);
      exports.call();
    }
    return this.#value();
  }

  /** @param {unknown} request */
  #begin(request) {
    // Half of a surrogate pair would be JSON that Rust does not read.
    this.#fillInbox(JSON.stringify(request, (_, value) => (typeof value === "string" ? value.toWellFormed() : value)));
    this.#exports.call();
  }

  /** @returns {any} */
  #value() {
    const { value, error } = JSON.parse(this.#reply);
    if (error !== undefined) throw new Error(error);
    return value;
  }

  /** @param {Lines} lines @returns {boolean} */
  #poll(lines) {
    const exports = this.#exports;
    if (exports.asyncify_get_state() === REWINDING) {
      exports.asyncify_stop_rewind();
      const text = lines.read();
      if (text) this.#fillInbox(text);
      return text !== "";
    }
    if (performance.now() >= this.#sliceEnd) {
      const start = this.#savedStack;
      new Uint32Array(exports.memory.buffer, start).set([start + 8, start + SAVED_STACK_BYTES]);
      exports.asyncify_start_unwind(start);
    }
    return false;
  }

  /** @param {string} text */
  #fillInbox(text) {
    const bytes = encoder.encode(text);
    const at = this.#exports.inbox(bytes.length) >>> 0;
    new Uint8Array(this.#exports.memory.buffer, at, bytes.length).set(bytes);
  }

  /** @param {number} at @param {number} length @returns {string} */
  #text(at, length) {
    return decoder.decode(new Uint8Array(this.#exports.memory.buffer, at >>> 0, length));
  }
}
