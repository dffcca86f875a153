// usage: node build.ts WASM_FILE OUTPUT_DIRECTORY
// Writes the editor as one index.html, and the licences of its libraries. scripts/release runs it.
import { createHash } from "node:crypto";
import { cpSync, globSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { gzipSync } from "node:zlib";

import { build, type BuildOptions } from "esbuild";

import lockFile from "./package-lock.json" with { type: "json" };

const [wasmPath, outputDirectory] = process.argv.slice(2).map((path) => resolve(path));
if (!wasmPath || !outputDirectory) throw new Error("expected WASM_FILE and OUTPUT_DIRECTORY");
process.chdir(import.meta.dirname);

async function bundle(entryPoint: string, options?: BuildOptions): Promise<string> {
  const { outputFiles } = await build({
    absWorkingDir: import.meta.dirname,
    entryPoints: [entryPoint],
    bundle: true,
    minify: true,
    target: "es2024",
    // The editor passes the compiled module to loadTexbake(), so its default URL is never read.
    logOverride: { "empty-import-meta": "silent" },
    ...options,
    write: false,
  });
  return outputFiles[0]!.text;
}

const presetImages = globSync("../../examples/looks/*.png")
  .toSorted()
  .map((path) => [basename(path), readFileSync(path, "base64")]);
const script = await bundle("src/main.tsx", {
  loader: { ".glsl": "text" },
  // src/embedded.d.ts declares these.
  define: {
    WORKER_SOURCE: JSON.stringify(await bundle("src/jobs/worker.ts")),
    WASM_GZIP_BASE64: JSON.stringify(gzipSync(readFileSync(wasmPath)).toString("base64")),
    PRESET_IMAGES_BASE64: JSON.stringify(Object.fromEntries(presetImages)),
  },
});
const scriptHash = createHash("sha256").update(script).digest("base64");
const contentSecurityPolicy = [
  "default-src 'none'",
  `script-src 'sha256-${scriptHash}' 'wasm-unsafe-eval'`,
  "worker-src blob:",
  "style-src 'unsafe-inline'",
  "img-src data:",
].join("; ");

mkdirSync(outputDirectory, { recursive: true });
writeFileSync(
  join(outputDirectory, "index.html"),
  `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${contentSecurityPolicy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>texbake</title>
<link rel="icon" href="data:,">
<style>${await bundle("src/styles/index.css")}</style>
<body>
<script>${script}</script>
</html>
`,
);

for (const [directory, entry] of Object.entries(lockFile.packages)) {
  if (!directory || "dev" in entry) continue;
  const [licensePath] = globSync(`${directory}/LICEN[CS]E*`);
  if (!licensePath) throw new Error(`${directory} has no licence file`);
  const packageName = dirname(licensePath).replace("node_modules/", "");
  cpSync(licensePath, join(outputDirectory, "licenses", packageName, basename(licensePath)));
}
