import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import type { Page } from "playwright-core";

import { LAYER_KINDS } from "../src/model/layers.ts";
import {
  assertPreviewMatchesCommand,
  clickButton,
  dropFiles,
  getField,
  getPreview,
} from "./support.ts";
import { getSelect, getSlider, readRepositoryFile, saveProject, testEditor } from "./support.ts";

const getJob = async (page: Page) => (await saveProject(page)).jobs[0]!;

testEditor("typed text and presets give the command's pixels", async (page) => {
  await assertPreviewMatchesCommand(page);
  await getField(page, "Text").fill("Привет <b>");
  await clickButton(page, "stone");
  assert.equal((await getJob(page)).text, "Привет <b>");
  await assertPreviewMatchesCommand(page, {
    "granite.png": readRepositoryFile("examples/looks/granite.png"),
  });
  await page.getByRole("img", { name: "rainbow" }).waitFor();
  assert.equal(await page.getByRole("group", { name: "Presets" }).getByRole("img").count(), 12);
});

testEditor("layers are added, edited, reordered and removed, with undo and redo", async (page) => {
  const job = {
    text: "Ab",
    size: 48,
    layer: "fill paint=linear-gradient(red, blue)",
    output: "a.png",
  };
  await dropFiles(page, {
    "a.json": JSON.stringify({ format: "texbake-project", version: 1, jobs: [job] }),
  });
  await page.getByRole("button", { name: "a.png" }).waitFor();
  await clickButton(page, "fill");
  await page.getByLabel("stop 1 picker").fill("#00ff00");
  await clickButton(page, "Add a stop");
  await getSlider(page, "stop 2 position").press("ArrowRight");
  await getField(page, "stop 3 alpha").fill("20");
  const fill = { kind: "fill", paint: "linear-gradient(#00ff00 0%, blue 51%, #0000ff33 100%)" };
  await getSelect(page, "Add a layer").selectOption("outline");
  await getSlider(page, "width").fill("3.5");
  const outline = { kind: "outline", width: 3.5, paint: "white" };
  assert.deepEqual((await getJob(page)).layer, [outline, fill]);
  await assertPreviewMatchesCommand(page);

  await page.getByRole("button", { name: "Move outline up" }).press("Enter");
  assert.equal(await page.locator(":focus").getAttribute("aria-label"), "Move outline up");
  await clickButton(page, "Remove fill");
  assert.deepEqual((await getJob(page)).layer, [outline]);
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+z");
  assert.deepEqual((await getJob(page)).layer, [outline, fill]);
  await page.keyboard.press("Control+Shift+z");
  assert.deepEqual((await getJob(page)).layer, [fill, outline]);
});

testEditor("the library accepts every layer kind with every control's key", async (page) => {
  for (const [kind, { keys }] of LAYER_KINDS) {
    await getSelect(page, "Add a layer").selectOption(kind);
    const layers = page.getByRole("list", { name: "Layers" });
    for (const slider of await layers.getByRole("slider", { name: /^(?!stop)/ }).all())
      await slider.press("ArrowUp");
    if (keys.includes("join")) await getSelect(page, "join").selectOption("miter");
    if (keys.includes("shade")) await getField(page, "shade").fill("navy");
  }
  const layers = (await getJob(page)).layer as Record<string, unknown>[];
  for (const [kind, { keys }] of LAYER_KINDS) {
    const layer = layers.find((candidate) => candidate.kind === kind)!;
    assert.deepEqual(
      keys.filter((key) => !(key in layer)),
      [],
    );
  }
  await assertPreviewMatchesCommand(page);
});

testEditor("dropped fonts are ordered as fallbacks, and their axes have sliders", async (page) => {
  const fonts = {
    "inter.ttf": readFileSync("/usr/share/fonts/truetype/inter-vf/Inter-roman.var.ttf"),
    "arabic.ttf": readFileSync("/usr/share/fonts/truetype/noto/NotoSansArabic-Regular.ttf"),
  };
  await getField(page, "Text").fill("Go العب");
  await page.getByRole("log").getByText("no glyph").waitFor();
  await dropFiles(page, fonts);
  await clickButton(page, "Move arabic.ttf up");
  await getSlider(page, "wght").fill("250");
  const expected = [{ file: "inter.ttf", variations: { wght: 250 } }, "arabic.ttf", "builtin:sans"];
  assert.deepEqual((await getJob(page)).font, expected);
  assert.equal((await getJob(page)).bold, undefined);
  await assertPreviewMatchesCommand(page, fonts);

  await page.reload();
  await assertPreviewMatchesCommand(page, fonts);
  assert.deepEqual((await getJob(page)).font, expected);
});

testEditor("an error appears beside its control, and undo restores the field", async (page) => {
  await getField(page, "size").fill("99999");
  await page.getByRole("group", { name: "size option" }).getByText("99999").waitFor();
  await page.keyboard.press("Control+z");
  await page.locator(".message").first().waitFor({ state: "detached" });
  assert.equal(await getField(page, "size").inputValue(), "96");
});

testEditor("the stage has zoom, backgrounds and overlays", async (page) => {
  const { width } = (await getPreview(page).boundingBox())!;
  await clickButton(page, "Zoom in");
  await page.getByRole("group", { name: "Stage" }).press("+");
  assert.equal((await getPreview(page).boundingBox())!.width, 2 * width);
  await getPreview(page).hover({ force: true });
  await page.mouse.wheel(0, 300);
  await page.getByText("100%", { exact: true }).waitFor();
  await page.getByRole("radio", { name: "light" }).check();
  await page.locator(".stage.light").waitFor();
  await page.getByRole("checkbox", { name: "Box" }).check();
  await page.getByRole("checkbox", { name: "Baseline" }).check();
  await getField(page, "Text").fill("A\nB");
  await page.locator(".stage .baseline").nth(1).waitFor({ state: "attached" });
  const box = (await page.locator(".stage .box").boundingBox())!;
  const baseline = (await page.locator(".stage .baseline").last().boundingBox())!;
  assert.ok(baseline.y > box.y + box.height / 2 && baseline.y < box.y + box.height);
  const pageSize = await page.evaluate(() => [
    document.body.scrollWidth,
    document.body.scrollHeight,
  ]);
  assert.deepEqual(pageSize, [1280, 720]);
});
