// An instance of either WebAssembly module. Text goes into its inbox, an entry is called, and it writes lines.

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** @typedef {Record<string, (...numbers: number[]) => any> & { memory: WebAssembly.Memory }} Exports */

export class Instance {
  /** @type {Exports} */
  exports;

  /**
   * @param {WebAssembly.Module} module
   * @param {(line: string) => void} onLine
   * @param {WebAssembly.ModuleImports} [imports] Those of `src/host.rs`, which only the engine's module has.
   */
  constructor(module, onLine, imports) {
    const write = (/** @type {number} */ at, /** @type {number} */ length) => onLine(this.text(at, length));
    this.exports = /** @type {Exports} */ (new WebAssembly.Instance(module, { host: { write, ...imports } }).exports);
  }

  /** @param {string | Uint8Array} contents */
  fillInbox(contents) {
    const bytes = typeof contents === "string" ? encoder.encode(contents) : contents;
    const at = this.exports.inbox(bytes.length) >>> 0;
    new Uint8Array(this.exports.memory.buffer, at, bytes.length).set(bytes);
  }

  /** @param {number} at @param {number} length @returns {string} */
  text(at, length) {
    return decoder.decode(new Uint8Array(this.exports.memory.buffer, at >>> 0, length));
  }
}

/**
 * An entry that answers at once, with one line of JSON, as a function.
 * @param {WebAssembly.Module} module
 * @param {string} entry
 * @param {WebAssembly.ModuleImports} [imports]
 * @returns {(request: string) => any}
 */
export function answerer(module, entry, imports) {
  let reply = "";
  const instance = new Instance(module, (line) => (reply = line), imports);
  return (request) => {
    instance.fillInbox(request);
    instance.exports[entry]();
    return JSON.parse(reply);
  };
}

/** Half of a surrogate pair would be JSON that Rust does not read. @param {unknown} value @returns {string} */
export function toJson(value) {
  return JSON.stringify(value, (_, part) => (typeof part === "string" ? part.toWellFormed() : part));
}
