/** The gallery's looks, as presets. */
import gallery from "../../../../examples/looks/texbake.json" with { type: "json" };
import { decodeBase64, optionTable } from "../jobs/library.ts";
import { parseFont } from "./fonts.ts";
import { filterKeys, PROJECT_HEADER, toArray, type Files, type Options } from "./project.ts";
import { applyOptions, commitEdit, effectiveOptions, files, job } from "./store.ts";
import type { EditorDocument } from "./store.ts";

export const PRESETS = (gallery.jobs as Options[]).map((preset): Options => ({
  ...gallery.defaults,
  ...preset,
}));

export const PRESET_FILES: Files = new Map(
  Object.entries(PRESET_IMAGES_BASE64).map(([name, base64]) => [name, decodeBase64(base64)]),
);

export function createSampleDocument(): EditorDocument {
  const sampleJob = { ...PRESETS[0], name: "title", output: "baked/title.png" };
  return { project: { ...PROJECT_HEADER, jobs: [sampleJob] }, files: new Map(), jobIndex: 0 };
}

/** Replaces the selected job's look, and keeps any text and fonts that the user chose. */
export function applyPreset(preset: Options): void {
  const keptNames = ["name", "output"];
  if (!PRESETS.some(({ text }) => text === job.value.text)) keptNames.push("text");
  const fonts = toArray(effectiveOptions.value.font).map(parseFont);
  if (fonts.some(({ file }) => !file.startsWith("builtin:"))) keptNames.push("font");

  const clearedNames = [
    ...optionTable.filter(({ group }) => group === "Look").map(({ name }) => name),
    ...PRESETS.flatMap(Object.keys),
  ];
  const changes = { ...Object.fromEntries(clearedNames.map((name) => [name])), ...preset };
  const usedFiles = [...PRESET_FILES].filter(([name]) => JSON.stringify(preset).includes(name));
  commitEdit({
    project: applyOptions(filterKeys(changes, (name) => !keptNames.includes(name))),
    files: usedFiles.length > 0 ? new Map([...usedFiles, ...files.value]) : files.value,
  });
}
