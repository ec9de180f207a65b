// The engine's files: its worker and modules, and the networks, tables and books. Each is imported when first needed.

import { fromBase64 } from "./base64.js";

/** @param {string} name @returns {Promise<ArrayBuffer>} */
export async function loadFile(name) {
  const { FILES } = await import("../dist/files/index.js");
  const packed = new Blob([fromBase64((await FILES[name]()).default[name])]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
