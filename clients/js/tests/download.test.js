// What an engine does when one of its files does not come.

import assert from "node:assert/strict";
import { test } from "node:test";
import { loadFile } from "../lib/files.js";
import { EngineThread } from "../lib/thread.js";

/** The book is asked, and has no answer to this position. */
const COMMANDS = "setoption name Game value surakarta\nposition fen bb4/6/6/6/6/4ww w\ngo depth 2";

/** Gives the `bestmove` line of a search of Surakarta. */
function searchWithout(t, missing) {
  return new Promise((resolve, reject) => {
    const thread = new EngineThread("client", {
      load: (name) => (name === missing ? Promise.reject(new Error("offline")) : loadFile(name)),
      onLine: (news) => JSON.parse(news).answer && resolve(JSON.parse(news).line),
      onEnd: reject,
    });
    t.after(() => thread.end());
    thread.send(JSON.stringify({ id: 1, chance: 1, request: { send: COMMANDS } }));
  });
}

test("without its module or its network it fails with the reason, and the next engine tries again", async (t) => {
  for (const name of ["engine.wasm", "worker.js", "surakarta.nn"]) {
    await assert.rejects(searchWithout(t, name), { message: `${name} cannot be loaded: offline` });
  }
});

test("without its book it warns and searches", async (t) => {
  const warned = t.mock.method(console, "warn", () => {});
  assert.match(await searchWithout(t, "surakarta.book"), /^bestmove [a-f]/);
  assert.match(warned.mock.calls[0].arguments[0], /surakarta.book cannot be loaded/);
});
