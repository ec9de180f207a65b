// Gives a file of tests one server and one browser. With BACK_END=static, the server only has files.

import { after, before } from "node:test";
import { startStaticHost } from "./static-host.js";
import { Tab, startBrowser, startServer } from "./support.js";

/** `open(t, ...)` opens a tab that is closed, and checked for faults, when the test `t` ends. */
export function fixture(flags = () => [], browser = "chromium") {
  const shared = {
    async open(t, path, options, server = shared.server) {
      const tab = await Tab.open(shared.browser, server, path, options);
      t.after(() => tab.close());
      return tab;
    },
  };
  before(async () => {
    shared.server = await (process.env.BACK_END === "static" ? startStaticHost() : startServer(...flags()));
    shared.browser = await startBrowser(browser);
  });
  after(() => Promise.all([shared.browser?.close(), shared.server?.stop()]));
  return shared;
}
