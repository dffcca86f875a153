// usage: node bench.ts EDITOR_HTML
// Times the editor from an input event to the new picture on its canvas, for a five-layer title.
import { pathToFileURL } from "node:url";

import { launchBrowser } from "./test/browser.ts";

const WARMUP_COUNT = 20;
const SAMPLE_COUNT = 100;
const FRAME_MS = 1000 / 60;

/** Runs in the page. Returns the milliseconds that each value takes to appear. */
async function measureLatencies(control: HTMLInputElement, values: string[]): Promise<number[]> {
  const { prototype } = CanvasRenderingContext2D;
  const { putImageData } = prototype;
  const latencies = [];
  for (const value of values) {
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const { promise: endTime, resolve } = Promise.withResolvers<number>();
    prototype.putImageData = function (...parameters: unknown[]) {
      Reflect.apply(putImageData, this, parameters);
      resolve(performance.now());
    };
    const startTime = performance.now();
    control.value = value;
    control.dispatchEvent(new InputEvent("input", { bubbles: true }));
    latencies.push((await endTime) - startTime);
  }
  prototype.putImageData = putImageData;
  return latencies;
}

await using browser = await launchBrowser();
const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, offline: true });
await page.goto(pathToFileURL(process.argv[2]!).href);
// The last thumbnail appears when the page is idle. "chrome" has five layers, with blur and bevel.
await page.getByRole("group", { name: "Presets" }).locator("button:last-child canvas").waitFor();
await page.getByRole("button", { name: "chrome" }).click();

const TITLE = "Dragon Keep";
const rows = [
  {
    name: "keystroke",
    control: page.getByRole("textbox", { name: "Text", exact: true }),
    getValue: (index: number) => TITLE.slice(0, 7 + (index % 5)),
  },
  {
    name: "size slider",
    control: page.getByRole("slider", { name: "size" }),
    getValue: (index: number) => String(64 + (index % 33)),
  },
];
console.log(
  "| input | median, ms | 95th percentile, ms | median, frames at 60 Hz |\n|---|---|---|---|",
);
for (const { name, control, getValue } of rows) {
  const values = Array.from({ length: WARMUP_COUNT + SAMPLE_COUNT }, (_, index) => getValue(index));
  const latencies = await control.evaluate(measureLatencies, values);
  const sorted = latencies.slice(WARMUP_COUNT).toSorted((a, b) => a - b);
  const [median, tail] = [sorted[SAMPLE_COUNT * 0.5]!, sorted[SAMPLE_COUNT * 0.95]!];
  console.log(
    `| ${name} | ${median.toFixed(1)} | ${tail.toFixed(1)} | ${(median / FRAME_MS).toFixed(2)} |`,
  );
}
