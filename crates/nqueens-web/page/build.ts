// The last step of `cargo xtask web`: packs the page, its Worker and the module in `bindings` into one file.

import { createHash } from "node:crypto";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const MAX_BYTES = 2_500_000;
const FOLDER = "../../../target/web";

async function bundle(entry: string, constants: Record<string, string> = {}): Promise<string> {
  const define = Object.fromEntries(Object.entries(constants).map(([name, text]) => [name, JSON.stringify(text)]));
  const target = ["chrome111", "firefox115", "safari16.4"];
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    target,
    define,
  });
  return outputFiles.map((file) => file.text).join("");
}

const script = await bundle("src/main.tsx", {
  WORKER_SOURCE: await bundle("src/engine/worker.ts"),
  PACKED_MODULE: gzipSync(await readFile("bindings/nqueens_web_bg.wasm"), { level: 9 }).toString("base64"),
});
const parts: Record<string, string> = {
  script,
  hash: createHash("sha256").update(script).digest("base64"),
  style: await bundle("src/style/index.css"),
  licence: await readFile("node_modules/preact/LICENSE", "utf8"),
};
const template = await readFile("src/index.html.in", "utf8");
const page = template.replace(/@(\w+)@/g, (whole, name: string) => parts[name] ?? whole);

const bytes = Buffer.byteLength(page);
if (bytes > MAX_BYTES) throw new Error(`the page has ${bytes} bytes, and may have ${MAX_BYTES}`);
await mkdir(FOLDER, { recursive: true });
await writeFile(`${FOLDER}/index.html`, page);
console.log(`target/web/index.html: ${bytes} bytes`);
