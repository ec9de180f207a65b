import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

/** What a page with no bundler downloads before `new Board()` works, with gzip. @returns {Promise<number>} */
export async function bytesBeforeBoard() {
  const absWorkingDir = join(import.meta.dirname, "..");
  // This is only imported once an engine is opened.
  const external = ["../dist/files/index.js"];
  const entryPoints = ["lib/index.js"];
  const { metafile } = await build({
    absWorkingDir,
    entryPoints,
    external,
    bundle: true,
    metafile: true,
    write: false,
  });
  const paths = Object.keys(metafile.inputs).map((path) => join(absWorkingDir, path));
  return paths.reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0);
}
