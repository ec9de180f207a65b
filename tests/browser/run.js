// Runs files of tests in two processes. `node --test` would start a process, and so a browser, for each file.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";

const SHARES = 2;
const files = process.argv.slice(2);

async function runShare(share) {
  const own = files.filter((_, place) => place % SHARES === share);
  // Unlike `import()`, these are all loaded before the first test starts.
  const source = own.map((file) => `import ${JSON.stringify(new URL(file, import.meta.url))};`).join("");
  const child = spawn(process.execPath, ["--input-type=module", "--eval", source], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [report, [code]] = await Promise.all([text(child.stdout), once(child, "exit")]);
  process.stdout.write(report);
  if (code !== 0) process.exitCode = 1;
}

await Promise.all(Array.from({ length: SHARES }, (_, share) => runShare(share)));
