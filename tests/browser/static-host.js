// The static site, on a host that knows nothing of it: under a path, with no special headers and no type for .wasm.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { newFolder } from "./support.js";

const PACKAGE = join(import.meta.dirname, "../../clients/js");
const PATH = "/some one/games/";
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };

/** The npm package is beside the site, in `package`. */
export async function startStaticHost() {
  const root = newFolder();
  const folder = join(root, PATH);
  execFileSync(process.execPath, [join(PACKAGE, "site/write.js"), folder]);
  for (const part of ["lib", "dist"]) cpSync(join(PACKAGE, part), join(folder, "package", part), { recursive: true });
  const asked = [];
  const server = createServer(async (request, response) => {
    asked.push(request.url);
    const path = decodeURIComponent(new URL(request.url, "http://host").pathname).replace(/\/$/, "/index.html");
    const contents = await readFile(join(root, path)).catch(() => null);
    response.writeHead(contents ? 200 : 404, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" });
    response.end(contents);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => (server.close(), server.closeAllConnections());
  return { address: `http://127.0.0.1:${server.address().port}${encodeURI(PATH)}`, folder, asked, stop };
}
