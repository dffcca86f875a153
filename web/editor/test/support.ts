/** The tests open $TEXBAKE_EDITOR from file://, and compare its files with those of $TEXBAKE. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempDisposableSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { unzipSync } from "fflate";
import type { Page } from "playwright-core";

import type { Project } from "../src/model/project.ts";
import { launchBrowser } from "./browser.ts";

export type FileMap = Record<string, Uint8Array | string>;

const browser = await launchBrowser();
after(() => browser.close());

export function readRepositoryFile(path: string): Uint8Array {
  return readFileSync(join(import.meta.dirname, "../../..", path));
}

/** Runs a test in a new profile. It fails on any uncaught error or network request. */
export function testEditor(name: string, body: (page: Page) => Promise<void>): void {
  void test(name, async () => {
    await using context = await browser.newContext({
      viewport: { width: 1280, height: 720 },
      offline: true,
      permissions: ["clipboard-read", "clipboard-write"],
    });
    const page = await context.newPage();
    const problems: string[] = [];
    page.on("pageerror", (error) => problems.push(String(error)));
    page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    page.on("request", (request) => {
      if (!/^(file|blob|data):/.test(request.url())) problems.push(request.url());
    });
    await page.goto(pathToFileURL(process.env.TEXBAKE_EDITOR!).href);
    await getPreview(page).waitFor();
    await body(page);
    assert.deepEqual(problems, []);
  });
}

export const getPreview = (page: Page) => page.getByRole("img", { name: "Preview" });
export const getField = (page: Page, name: string) =>
  page.getByRole("textbox", { name, exact: true });
export const getSlider = (page: Page, name: string) =>
  page.getByRole("slider", { name, exact: true });
export const getSelect = (page: Page, name: string) =>
  page.getByRole("combobox", { name, exact: true });

export function clickButton(page: Page, name: string): Promise<void> {
  return page.getByRole("button", { name, exact: true }).first().click();
}

export async function dropFiles(page: Page, files: FileMap): Promise<void> {
  const entries = Object.entries(files).map(([name, data]) => [
    name,
    Buffer.from(data).toString("base64"),
  ]);
  const dataTransfer = await page.evaluateHandle((encodedFiles) => {
    const transfer = new DataTransfer();
    for (const [name, base64] of encodedFiles)
      transfer.items.add(new File([Uint8Array.fromBase64(base64!)], name!));
    return transfer;
  }, entries);
  await page.dispatchEvent("body", "drop", { dataTransfer });
}

async function downloadFile(page: Page, buttonName: string): Promise<Buffer> {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    clickButton(page, buttonName),
  ]);
  return readFileSync(await download.path());
}

export async function saveProject(page: Page): Promise<Project> {
  return JSON.parse(String(await downloadFile(page, "Save")));
}

export async function downloadZip(
  page: Page,
  buttonName: string,
): Promise<Record<string, Uint8Array>> {
  return { ...unzipSync(await downloadFile(page, buttonName)) };
}

/** Returns a temporary directory that holds `files`. */
export function createDirectory(files: FileMap) {
  const directory = mkdtempDisposableSync(join(tmpdir(), "texbake-editor-"));
  for (const [name, data] of Object.entries(files)) {
    mkdirSync(dirname(join(directory.path, name)), { recursive: true });
    writeFileSync(join(directory.path, name), data);
  }
  return directory;
}

/** Runs a shell command line in which `texbake` is the release command. */
export function runShell(commandLine: string, directory: string): void {
  execFileSync("sh", ["-c", `texbake() { "$TEXBAKE" "$@"; }; ${commandLine}`], {
    cwd: directory,
    stdio: "pipe",
  });
}

/** Waits until the preview has the pixels that the command draws for the saved project's job. */
export async function assertPreviewMatchesCommand(page: Page, inputs: FileMap = {}): Promise<void> {
  const project = await saveProject(page);
  using directory = createDirectory({ ...inputs, "texbake.json": JSON.stringify(project) });
  runShell("texbake --project texbake.json", directory.path);
  const png = readFileSync(join(directory.path, String(project.jobs[0]!.output)), "base64");
  const expected = await page.evaluateHandle(async (base64) => {
    const image = await createImageBitmap(new Blob([Uint8Array.fromBase64(base64)]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d")!;
    context.drawImage(image, 0, 0);
    return context.getImageData(0, 0, image.width, image.height);
  }, png);
  await page.waitForFunction(({ width, height, data }) => {
    const canvas = document.querySelector<HTMLCanvasElement>(".stage canvas");
    if (canvas?.width !== width || canvas.height !== height) return false;
    const actual = canvas.getContext("2d")!.getImageData(0, 0, width, height).data;
    // A canvas rounds the colour of a translucent pixel, so only its alpha is compared.
    return data.every(
      (value, index) => value === actual[index] || (index % 4 < 3 && data[index | 3]! < 255),
    );
  }, expected);
}
