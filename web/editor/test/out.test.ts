import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";

import {
  clickButton,
  createDirectory,
  downloadZip,
  dropFiles,
  getField,
  getPreview,
} from "./support.ts";
import { readRepositoryFile, runShell, saveProject, testEditor } from "./support.ts";

const HEADER = { format: "texbake-project", version: 1 };
const INPUTS = {
  "fonts/tiny.ttf": readRepositoryFile("fonts/Tiny5-Regular.ttf"),
  "text/menu.csv": "key,en,de\nplay,Play,Spielen\n",
};
const PROJECT = {
  $schema: "project.schema.json",
  ...HEADER,
  defaults: {
    size: 24,
    outline: 1,
    spacing: 3,
    font: ["builtin:sans", { file: "fonts/tiny.ttf", face: 0 }],
  },
  jobs: [
    {
      text: '-it\'s $HOME "<b>"!',
      layer: [{ kind: "shadow", offset: [1, 2] }],
      outline: null,
      output: "out/a b.png",
    },
    {
      name: "digits",
      atlas: true,
      chars: ["012", "'"],
      format: ["fnt", "json"],
      scale: [1, 2],
      output: "out/digits.png",
    },
    {
      name: "menu",
      strings: "text/menu.csv",
      "locale-font": { de: "fonts/tiny.ttf" },
      output: "out/menu/",
    },
    {
      name: "icon",
      text: "[img]a[/img]",
      markup: true,
      icon: { a: "out/a b.png" },
      output: "out/icon.ktx2",
    },
  ],
};

function readOutputs(directory: string): Record<string, Uint8Array> {
  const paths = globSync("out/**/*.*", { cwd: directory });
  return Object.fromEntries(
    paths.map((path) => [path, new Uint8Array(readFileSync(join(directory, path)))]),
  );
}

testEditor(
  "the zip, the saved project and the copied commands give the same files",
  async (page) => {
    await dropFiles(page, {
      "texbake.json": JSON.stringify(PROJECT),
      "tiny.ttf": INPUTS["fonts/tiny.ttf"],
      "menu.csv": INPUTS["text/menu.csv"],
    });
    await page.getByRole("button", { name: "digits" }).waitFor();
    await getField(page, "size").fill("30");
    await clickButton(page, "Out");
    const actual = await downloadZip(page, "Download outputs");
    assert.ok("out/digits@2x.fnt" in actual && "out/icon.ktx2" in actual);

    using projectDirectory = createDirectory(
      await downloadZip(page, "Download project and inputs"),
    );
    runShell("texbake --project texbake.json", projectDirectory.path);
    assert.deepEqual(actual, readOutputs(projectDirectory.path));

    using commandDirectory = createDirectory(INPUTS);
    for (const card of await page.getByRole("region").all()) {
      await card.getByRole("button", { name: "Copy command" }).click();
      await card.getByText("Copied").waitFor();
      runShell(await page.evaluate(() => navigator.clipboard.readText()), commandDirectory.path);
    }
    assert.deepEqual(actual, readOutputs(commandDirectory.path));
  },
);

testEditor("opening a directory and saving keeps every key and its order", async (page) => {
  const unknownJob = {
    future: { key: [1] },
    font: 5,
    layer: [null, { kind: 3 }],
    icon: [],
    size: {},
  };
  const project = {
    ...PROJECT,
    notes: ["kept"],
    jobs: [...PROJECT.jobs, { name: "<img src=x>", ...unknownJob }],
  };
  using directory = createDirectory({ ...INPUTS, "texbake.json": JSON.stringify(project) });
  await clickButton(page, "Out");
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    clickButton(page, "Open a directory"),
  ]);
  await chooser.setFiles(directory.path);
  await page.getByText("The job <img src=x> failed.").waitFor();
  await page.getByRole("region", { name: "menu" }).getByText("out/menu/index.json").waitFor();
  assert.ok(await page.getByRole("button", { name: "Download outputs" }).isDisabled());
  await clickButton(page, "<img src=x>");
  await clickButton(page, "Look");
  await page.getByRole("log").getByText("unknown key").waitFor();
  assert.equal(JSON.stringify(await saveProject(page)), JSON.stringify(project));
});

testEditor("a malformed file gives a message and changes nothing", async (page) => {
  await getField(page, "Text").fill("Mine");
  const expected = await saveProject(page);
  for (const [name, data] of Object.entries({
    "texbake.json": "{",
    "newer.json": JSON.stringify({ ...HEADER, version: 2, jobs: [] }),
    "null-job.json": JSON.stringify({ ...HEADER, jobs: [null] }),
    "<img src=x>.ttf": "not a font",
    "icon.png": "not a PNG",
  })) {
    await dropFiles(page, { [name]: data });
    await page.getByRole("alert").getByText(`Cannot open ${name}: `).waitFor();
  }
  assert.deepEqual(await saveProject(page), expected);
  await getPreview(page).waitFor();
});
