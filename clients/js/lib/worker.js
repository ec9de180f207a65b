// An engine's thread. The first message is the module and the kind of request to make of it, and the rest are lines.
// It posts lines, and `null` once the engine has quit.

import { Instance } from "./instance.js";
import { joinParent } from "./platform.js";

/** @type {string[]} */
const inbox = [];
/** @type {(value?: unknown) => void} */
let wake = () => {};

const post = joinParent((message) => {
  if (typeof message === "string") wake(inbox.push(message));
  // A browser tells the parent of an error that is thrown, but not of a promise that is rejected.
  else
    serve(message).catch((error) =>
      setTimeout(() => {
        throw error;
      }),
    );
});

/** @param {{ module: WebAssembly.Module, kind: "protocol" | "pageSearch" }} start */
async function serve({ module, kind }) {
  const read = () => inbox.splice(0).join("\n");
  const instance = await Instance.of(module, { read, write: post });
  do {
    if (inbox.length === 0) await new Promise((resolve) => (wake = resolve));
  } while (!(await instance.run({ [kind]: read() })));
  post(null);
}
