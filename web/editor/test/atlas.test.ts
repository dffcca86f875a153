import assert from "node:assert/strict";

import type { Page } from "playwright-core";

import {
  clickButton,
  downloadZip,
  getField,
  getPreview,
  getSelect,
  testEditor,
} from "./support.ts";

async function addAtlas(page: Page): Promise<void> {
  await clickButton(page, "Atlas");
  await clickButton(page, "Add an atlas with this look");
}

testEditor("an atlas shows its pages, their occupancy and its missing characters", async (page) => {
  await addAtlas(page);
  await getField(page, "chars").fill("AB中");
  await page.getByRole("log").getByText("U+4E2D").waitFor();
  await getField(page, "chars").fill("ABCDEF");
  await getField(page, "max-size").fill("256");
  await clickButton(page, "Out");
  const outputs = await downloadZip(page, "Download outputs");
  const atlas = JSON.parse(Buffer.from(outputs["baked/font.json"]!).toString());

  await clickButton(page, "Atlas");
  await page.getByText(`${atlas.glyphs.length} glyphs`).waitFor();
  const pageButtons = page.getByRole("button", { name: /^Page \d+ ?[1-9]\d% full$/ });
  assert.ok(atlas.pages.length > 1);
  assert.equal(await pageButtons.count(), atlas.pages.length);
  await pageButtons.last().click();
  assert.equal(await getPreview(page).getAttribute("height"), String(atlas.pages.at(-1).height));

  await clickButton(page, "Look");
  await getField(page, "Sample text").fill("FADE");
  await getPreview(page).waitFor();
});

testEditor("a distance field has sharp edges at a high zoom", async (page) => {
  await addAtlas(page);
  await getField(page, "chars").fill("#");
  await getSelect(page, "type").selectOption("msdf");
  await clickButton(page, "Remove layer");
  const canvas = page.getByRole("img", { name: "Distance field" });
  await canvas.waitFor();
  for (let step = 0; step < 6; step++) await clickButton(page, "Zoom in");
  assert.equal(await page.getByLabel("Zoom", { exact: true }).textContent(), "800%");
  const { opaqueCount, edgeCount } = await canvas.evaluate((source: HTMLCanvasElement) => {
    const context = new OffscreenCanvas(source.width, source.height).getContext("2d")!;
    context.drawImage(source, 0, 0);
    const { data } = context.getImageData(0, 0, source.width, source.height);
    const alphas = data.filter((alpha, index) => index % 4 === 3 && alpha > 0);
    const count = alphas.filter((alpha) => alpha === 255).length;
    return { opaqueCount: count, edgeCount: alphas.length - count };
  });
  // Bilinear magnification of coverage would give edges 8 pixels wide, and a ratio near 0.2.
  assert.ok(
    opaqueCount > 10_000 && edgeCount > 0 && edgeCount / opaqueCount < 0.06,
    `${edgeCount} / ${opaqueCount}`,
  );
});

testEditor("a long job shows progress, and can be cancelled", async (page) => {
  await addAtlas(page);
  await getPreview(page).waitFor();
  await getField(page, "size").fill("300");
  await getField(page, "charset").fill("all");
  await page.locator("progress[max]").waitFor();
  await clickButton(page, "Cancel");
  await page.getByRole("button", { name: "Run again" }).waitFor();
  await getField(page, "charset").fill("48-57");
  await page.getByText(/^1[12] glyphs$/).waitFor();
});
