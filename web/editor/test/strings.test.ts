import assert from "node:assert/strict";

import { clickButton, dropFiles, getField, getSelect, testEditor } from "./support.ts";

const TABLE = `key,en,de
play,Play,Spielen
quit,Quit,Das Spiel jetzt wirklich beenden
<i>,</script><b>,</script>
`;

testEditor("a dropped table shows each string with its findings", async (page) => {
  await dropFiles(page, { "menu.csv": TABLE });
  await page.getByText("0 of 6 strings fail").waitFor();
  assert.deepEqual(await page.getByRole("columnheader").allTextContents(), ["Key", "en", "de"]);
  assert.deepEqual(await page.getByRole("rowheader").allTextContents(), ["play", "quit", "<i>"]);
  assert.equal(await page.locator("td img").count(), 6);
  await page.getByRole("cell", { name: "</script><b>" }).waitFor();

  await getField(page, "size").fill("20");
  await getField(page, "width").fill("220");
  await getField(page, "max-lines").fill("1");
  await page.getByText("1 of 6 strings fail").waitFor();
  await page.getByRole("checkbox", { name: "Only failures" }).check();
  assert.deepEqual(await page.getByRole("rowheader").allTextContents(), ["quit"]);
  await page.getByRole("cell").getByText("does not fit").waitFor();
  await getSelect(page, "overflow").selectOption("ellipsis");
  await page.getByText("0 of 6 strings fail").waitFor();
});

testEditor(
  "a malformed table gives a message, and undo restores the previous one",
  async (page) => {
    await dropFiles(page, { "menu.csv": TABLE });
    await page.getByText("0 of 6 strings fail").waitFor();
    await dropFiles(page, { "menu.csv": 'key,en\nplay,"unterminated' });
    await page.getByRole("log").getByText("menu.csv").waitFor();
    await clickButton(page, "Undo");
    await page.getByText("0 of 6 strings fail").waitFor();
  },
);
