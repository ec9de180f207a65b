// Gives a file of tests one server and one browser. With BACK_END=static, the server only has files.

import { after, before } from "node:test";
import { startStaticHost } from "./static-host.js";
import { Tab, startBrowser, startServer } from "./support.js";

export const startBackEnd = (flags = () => []) =>
  process.env.BACK_END === "static" ? startStaticHost() : startServer(...flags());

/**
 * `open(t, ...)` opens a tab that is checked for faults when the test `t` ends. A new tab costs more than most tests do,
 * so those that give no options take turns in one.
 */
export function fixture(flags) {
  const spareTabs = [];
  const shared = {
    async open(t, path, options, server = shared.server) {
      const spare = options ? undefined : spareTabs.pop();
      const tab = await (spare?.visit(path) ?? Tab.open(shared.browser, server, path, options));
      t.after(() => (options ? tab.close() : tab.clear().then(() => spareTabs.push(tab))));
      return tab;
    },
  };
  before(async () => {
    shared.server = await startBackEnd(flags);
    shared.browser = await startBrowser();
  });
  after(() => Promise.all([shared.browser?.close(), shared.server?.stop()]));
  return shared;
}
