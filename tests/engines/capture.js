// usage: node capture.js CHROMIUM. Runs job.json in the working directory, writes each picture that it
// makes there as shot_N.png, and prints anything else that it finds as JSON.
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const HERE = fileURLToPath(new URL(".", import.meta.url));
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".mjs": "text/javascript" };

// Serves the working directory laid over this one.
function serve(request, response) {
  const { pathname } = new URL(request.url, "http://localhost");
  const file = [".", HERE].map((directory) => join(directory, pathname)).find(existsSync);
  response.writeHead(file ? 200 : 404, { "content-type": TYPES[extname(pathname)] ?? "" });
  response.end(file && readFileSync(file));
}

async function runStage(page, job) {
  const server = createServer(serve).listen(0, "127.0.0.1").unref();
  await once(server, "listening");
  await page.goto(`http://127.0.0.1:${server.address().port}/stage.html`);
  const shots = await page.evaluate(
    async (job) => (await import("./stage.js"))[job.kind](job),
    job,
  );
  return { shots };
}

// Returns an array that collects the URL scheme of each request, other than data.
async function openPreviewFile(page) {
  const requests = [];
  page.on("request", (request) => {
    if (!request.url().startsWith("data:")) requests.push(request.url().split(":")[0]);
  });
  await page.goto(pathToFileURL(resolve("preview.html")).href);
  return requests;
}

// Runs in the page.
function readStringsPreview() {
  const getTexts = (root, selector) =>
    [...root.querySelectorAll(selector)].map((element) => element.textContent);
  const readCell = (cell) => ({ texts: getTexts(cell, "p"), isFailed: cell.matches(".failed") });
  return {
    summary: document.querySelector("#summary").textContent,
    range: document.querySelector("#range").textContent,
    headers: getTexts(document, "thead th"),
    rows: [...document.querySelectorAll("tbody tr")].map((row) => [...row.cells].map(readCell)),
  };
}

async function runStringsPreview(page, { steps }) {
  const requests = await openPreviewFile(page);
  const shots = [await page.locator("img").first().getAttribute("src")];
  const states = [await page.evaluate(readStringsPreview)];
  for (const { click, search } of steps) {
    await (click ? page.click(click) : page.fill("#search", search));
    states.push(await page.evaluate(readStringsPreview));
  }
  return { shots, requests, states };
}

// Uses the atlas preview's controls, as a reader would.
async function runPreview(page, { text, scales, hover }) {
  const requests = await openPreviewFile(page);
  await page.locator("#pages svg").first().waitFor();
  await page.fill("#text", text);
  const shots = [];
  for (const scale of scales) {
    await page.fill("#zoom", String(scale));
    shots.push(await page.$eval("#sample", (canvas) => canvas.toDataURL()));
  }
  if (hover) {
    const svg = page.locator("#pages svg").first();
    const scale = await svg.evaluate((element) => element.getScreenCTM().a);
    await svg.hover({ position: { x: hover[0] * scale, y: hover[1] * scale } });
  }
  return {
    shots,
    requests,
    name: await page.textContent("h1"),
    notice: await page.textContent("#notice"),
    captions: await page.locator("figcaption").allTextContents(),
    boxes: await page.$$eval(".boxes", (paths) => paths.map((path) => path.getAttribute("d"))),
  };
}

const job = JSON.parse(readFileSync("job.json", "utf8"));
const browser = await chromium.launch({
  executablePath: process.argv[2],
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
  ],
});
try {
  const page = await browser.newPage();
  const failure = new Promise((_, reject) => page.on("pageerror", reject));
  const run = { preview: runPreview, strings: runStringsPreview }[job.kind] ?? runStage;
  const { shots, ...findings } = await Promise.race([run(page, job), failure]);
  shots.forEach((url, index) => writeFileSync(`shot_${index}.png`, url.split(",")[1], "base64"));
  console.log(JSON.stringify(findings));
} finally {
  await browser.close();
}
