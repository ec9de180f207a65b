// Gives a file of tests one server and one browser.

import { after, before } from "node:test";
import { Tab, startBrowser, startServer } from "./support.js";

/** `open(t, ...)` opens a tab that is closed, and checked for faults, when the test `t` ends. */
export function fixture(flags = () => []) {
  const shared = {
    async open(t, path, options, server = shared.server) {
      const tab = await Tab.open(shared.browser, server, path, options);
      t.after(() => tab.close());
      return tab;
    },
  };
  before(async () => {
    shared.server = await startServer(...flags());
    shared.browser = await startBrowser();
  });
  after(() => Promise.all([shared.browser?.close(), shared.server?.stop()]));
  return shared;
}
