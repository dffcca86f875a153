// usage: node bench.ts FONT STRINGS LABEL_OPTIONS ATLAS_OPTIONS OUTPUT
// The package's half of bench/release/main.c, which describes the method. STRINGS is a file of
// zero-terminated strings. OUTPUT gets two doubles: the microseconds of a label and of an atlas.
import { readFileSync, writeFileSync } from "node:fs";

const ROUND_COUNT = 50;

const [fontPath, stringsPath, labelOptions, atlasOptions, outputPath] = process.argv.slice(2);
const { loadTexbake }: typeof import("texbake") = await import(
  import.meta.resolve("../build-release/npm/package/lib/index.js")
);
const texbake = await loadTexbake();
const host = { readInput: () => readFileSync(fontPath!) };
const strings = readFileSync(stringsPath!, "utf8").split("\0").slice(0, -1);
const half = Math.floor(strings.length / 2);

function measureMicroseconds(call: () => void): number {
  const start = performance.now();
  call();
  return 1000 * (performance.now() - start);
}

let labelTime = Infinity;
let atlasTime = Infinity;
for (let round = 0; round < ROUND_COUNT; round++) {
  using job = texbake.createJob(JSON.parse(labelOptions!), host);
  const drawHalf = (start: number) => {
    // As with texbake_job_draw(), the pixels stay in the buffer that the library allocated.
    for (let index = start; index < start + half; index++) job.drawView(strings[index]!);
  };
  drawHalf(0);
  labelTime = Math.min(labelTime, measureMicroseconds(() => drawHalf(half)) / half);
  const bakeAtlas = () => texbake.runJob(JSON.parse(atlasOptions!), host);
  atlasTime = Math.min(atlasTime, measureMicroseconds(bakeAtlas));
}
writeFileSync(outputPath!, Float64Array.of(labelTime, atlasTime));
