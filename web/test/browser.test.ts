import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";

import { chromium } from "playwright-core";

import { PACKAGE_DIRECTORY, runCommand } from "./support.ts";

test("a browser writes the same bytes as the command", async () => {
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  await using browser = await chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic"],
  });
  const page = await browser.newPage();
  // Every request is answered from the package's directory, so none reaches the network.
  await page.route("**/*", (route) => {
    const { pathname } = new URL(route.request().url());
    return pathname.startsWith("/lib/")
      ? route.fulfill({ path: join(PACKAGE_DIRECTORY, pathname) })
      : route.fulfill({ contentType: "text/html", body: "" });
  });
  await page.goto("http://localhost/");
  const actual = await page.evaluate(async (url) => {
    const { loadTexbake }: typeof import("texbake") = await import(url);
    const texbake = await loadTexbake();
    return texbake.runJob({ text: "Café", type: "msdf", output: "a.png" }).outputs.get("a.png");
  }, "/lib/index.js");
  assert.deepEqual(actual, runCommand("Café", "--type=msdf", "--output=-"));
});
