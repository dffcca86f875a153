import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempDisposableSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { PACKAGE_DIRECTORY, PIXEL_FONT, api, runCommand } from "./support.ts";

const texbake = await api.loadTexbake();
const font = readFileSync(PIXEL_FONT);
const ATLAS_JOB = { atlas: true, output: "ui.png" };

function catchTexbakeError(call: () => unknown) {
  try {
    call();
  } catch (error) {
    assert.ok(error instanceof api.TexbakeError);
    return error;
  }
  assert.fail("expected a TexbakeError");
}

test("runJob writes the same bytes as the command", () => {
  const { outputs } = texbake.runJob(
    { text: "Привет", font: "a.ttf", size: 32, outline: 2, output: "a.png" },
    { inputs: { "a.ttf": font } },
  );
  const expected = runCommand(
    "Привет",
    `--font=${PIXEL_FONT}`,
    "--size=32",
    "--outline=2",
    "--output=-",
  );
  assert.deepEqual(outputs, new Map([["a.png", expected]]));
});

test("draw returns the pixels of the command's .rgba file", () => {
  using directory = mkdtempDisposableSync(join(tmpdir(), "texbake-test-"));
  const path = join(directory.path, "a.rgba");
  const metrics = runCommand("Wavy", "--size=40", "--shadow=2,2,4", "-o", path, "--metrics=-");
  const { width, height } = JSON.parse(new TextDecoder().decode(metrics));
  using job = texbake.createJob({ size: 40 });
  job.setOption("shadow", "2,2,4");
  assert.deepEqual(job.draw("Wavy"), { width, height, pixels: new Uint8Array(readFileSync(path)) });
});

test("drawView returns the pixels of draw", () => {
  using job = texbake.createJob({ size: 40 });
  const copy = job.draw("Wavy");
  assert.notDeepEqual(job.drawView("Flat"), copy);
  assert.deepEqual(job.drawView("Wavy"), copy);
});

test("setOption with null restores the default, and setDefaults supplies another", () => {
  using job = texbake.createJob();
  const defaultImage = job.draw("a");
  job.setOption("size", 64);
  const largeImage = job.draw("a");
  assert.ok(largeImage.height > 3 * defaultImage.height);
  job.setOption("size", null);
  assert.deepEqual(job.draw("a"), defaultImage);
  job.setOptions({});
  job.setDefaults({ size: 64 });
  assert.deepEqual(job.draw("a"), largeImage);
});

test("results stay valid after the memory grows", () => {
  using job = texbake.createJob({ size: 20 });
  const before = job.draw("a");
  job.addInput("unused", new ArrayBuffer(64 << 20));
  assert.deepEqual(job.draw("a"), before);
});

test("readInput supplies an input that was not added", () => {
  const names: string[] = [];
  function readInput(name: string) {
    names.push(name);
    return "key,en,de\nstart,Start,Beginnen\n";
  }
  const { outputs } = texbake.runJob({ strings: "menü.csv", output: "out/" }, { readInput });
  assert.deepEqual(names, ["menü.csv"]);
  assert.deepEqual([...outputs.keys()], ["out/de/start.png", "out/en/start.png", "out/index.json"]);
});

test("a missing input is a file error that names it", () => {
  const error = catchTexbakeError(() => texbake.runJob({ ...ATLAS_JOB, font: "absent.ttf" }));
  assert.equal(error.status, "file");
  assert.match(error.message, /absent\.ttf/);
});

test("an invalid option is an argument error with a diagnostic", () => {
  using job = texbake.createJob({ ...ATLAS_JOB, size: -1 });
  const error = catchTexbakeError(() => job.validate());
  const { severity, option, message } = error.diagnostics.at(-1)!;
  assert.deepEqual(
    [error.status, severity, option, message],
    ["argument", "error", "size", error.message],
  );
});

test("onProgress cancels by returning false", () => {
  const error = catchTexbakeError(() => texbake.runJob(ATLAS_JOB, { onProgress: () => false }));
  assert.deepEqual([error.status, error.outputs.size], ["cancelled", 0]);
});

test("an exception from a callback is rethrown, and the job stays usable", () => {
  let isReentrant = true;
  using job = texbake.createJob(ATLAS_JOB, {
    onProgress: (): void => {
      if (isReentrant) job.dispose();
    },
  });
  assert.throws(() => job.run(), /own callback/);
  isReentrant = false;
  assert.ok(job.run().outputs.has("ui.json"));
});

test("a disposed job rejects calls", () => {
  const job = texbake.createJob();
  job.dispose();
  assert.throws(() => job.draw("a"), /disposed/);
});

test("describeOptions gives each option's type and range", () => {
  const { type, min, max } = texbake.describeOptions().find(({ name }) => name === "size")!;
  assert.deepEqual([type, min, max], ["number", 0.01, 4096]);
});

test("the README's example runs", () => {
  const readme = readFileSync(join(PACKAGE_DIRECTORY, "README.md"), "utf8");
  const input = readme.match(/```js\n(.*?)```/s)![1];
  const settings = { input, cwd: process.env.TEXBAKE_RELEASE, encoding: "utf8" } as const;
  assert.match(execFileSync("node", ["--input-type=module"], settings), /labels\/de\/start\.png/);
});
