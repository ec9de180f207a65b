// Gives the tests of a process one browser, and a server for each set of flags. With BACK_END=static, it only has files.

import { after } from "node:test";
import { startStaticHost } from "./static-host.js";
import { Tab, startBrowser, startServer } from "./support.js";

const NO_FLAGS = () => [];

export const startBackEnd = (flags = NO_FLAGS) =>
  process.env.BACK_END === "static" ? startStaticHost() : startServer(...flags());

/** Each is started when a test first needs it. */
let browser = null;
const servers = new Map();
const spareTabs = [];

after(() =>
  Promise.all([browser?.then((one) => one.close()), ...[...servers.values()].map(async (one) => (await one).stop())]),
);

/**
 * `open(t, ...)` opens a tab that is checked for faults when the test `t` ends. A new tab costs more than most tests do,
 * so those that give no options take turns in one.
 */
export function fixture(flags = NO_FLAGS) {
  const ownServer = () => servers.get(flags) ?? servers.set(flags, startBackEnd(flags)).get(flags);
  return {
    async open(t, path, options, given) {
      browser ??= startBrowser();
      const server = await (given ?? ownServer());
      const spare = options ? undefined : spareTabs.pop();
      if (spare) spare.address = server.address;
      const tab = await (spare?.visit(path) ?? Tab.open(await browser, server, path, options));
      t.after(() => (options ? tab.close() : tab.clear().then(() => spareTabs.push(tab))));
      return tab;
    },
  };
}
