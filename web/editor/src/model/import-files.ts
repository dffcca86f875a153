/** Adds dropped or chosen files to the document, each as its type implies. */
import { runJobOnce } from "../jobs/runner.ts";
import { parseFont } from "./fonts.ts";
import { appendJob } from "./new-job.ts";
import { formatValue, getBaseName, parseProject, toArray, type Options } from "./project.ts";
import { activeView, alertMessage, applyOptions, commitEdit } from "./store.ts";
import { effectiveOptions, files, project, type EditorDocument } from "./store.ts";

export const FONT_PATTERN = /\.(ttf|otf|ttc|otc|woff2?|bdf|pcf|otb)$/i;
export const IMAGE_PATTERN = /\.png$/i;

/** Throws the library's error if it cannot read the file with these options. */
async function validateFile(name: string, bytes: Uint8Array, job: Options): Promise<void> {
  const result = await runJobOnce({ job }, new Map([[name, bytes]]));
  if (result.hasFailed) throw new Error(result.diagnostics.at(-1)?.message);
}

/** Whether the project has a path with this base name, which the file then supplies. */
function isReferenced(name: string): boolean {
  const escapedName = JSON.stringify(getBaseName(name)).slice(1, -1);
  const json = JSON.stringify(project.value);
  return ['"', "/", "("].some((delimiter) => json.includes(delimiter + escapedName));
}

/** A font replaces the built-in fonts if there are no others, and is otherwise a fallback. */
function addFont(name: string): Partial<EditorDocument> {
  const fonts = toArray(effectiveOptions.value.font);
  const hasUserFont = fonts.some((font) => !parseFont(font).file.startsWith("builtin:"));
  const font = hasUserFont ? [...fonts, name] : [name, "builtin:sans"];
  return { project: applyOptions({ font }) };
}

function addTable(name: string): Partial<EditorDocument> {
  activeView.value = "Strings";
  const tables = toArray(effectiveOptions.value.strings);
  return tables.length > 0
    ? { project: applyOptions({ strings: [...tables, name] }) }
    : appendJob("labels", { strings: [name] });
}

/** Does not parse the file, so that a malformed project is reported as a project. */
async function isProjectFile(file: File): Promise<boolean> {
  if (!file.name.endsWith(".json")) return false;
  const text = await file.text().catch(() => "");
  return file.name === "texbake.json" || /"format"\s*:\s*"texbake-project"/.test(text);
}

/** A path starts inside the chosen directory, as a project's paths do. */
function getInputPath(file: File): string {
  const path = file.webkitRelativePath.replace(/^[^/]*\//, "");
  const storedPaths = [...files.value.keys()].filter((other) => getBaseName(other) === file.name);
  return path || (storedPaths.length === 1 ? storedPaths[0]! : file.name);
}

async function importInput(file: File): Promise<void> {
  const name = getInputPath(file);
  const bytes = await file.bytes();
  let addToJob;
  if (FONT_PATTERN.test(name)) {
    await validateFile(name, bytes, { info: true, font: name });
    addToJob = addFont;
  } else if (IMAGE_PATTERN.test(name)) {
    await validateFile(name, bytes, { text: "a", markup: true, icon: { a: name }, metrics: "-" });
  } else {
    addToJob = addTable;
  }
  const changes = isReferenced(name) ? undefined : addToJob?.(name);
  commitEdit({ ...changes, files: new Map(files.value).set(name, bytes) });
}

/** Stores the inputs, which the project says how to use, less any outputs of its own jobs. */
async function importProject(projectFile: File, inputFiles: File[]): Promise<void> {
  const opened = parseProject(await projectFile.text());
  const stored = new Map(files.value);
  for (const file of inputFiles) stored.set(getInputPath(file), await file.bytes());
  for (const { output } of opened.jobs) stored.delete(formatValue(output));
  commitEdit({ project: opened, files: stored, jobIndex: 0 });
}

export async function importFiles(chosenFiles: File[]): Promise<void> {
  const errors: string[] = [];
  const recordError = (file: File) => (error: Error) =>
    errors.push(`Cannot open ${file.name}: ${error.message}`);
  const projectFile =
    chosenFiles[(await Promise.all(chosenFiles.map(isProjectFile))).indexOf(true)];
  const inputFiles = chosenFiles.filter((file) => file !== projectFile);
  if (projectFile) await importProject(projectFile, inputFiles).catch(recordError(projectFile));
  else for (const file of inputFiles) await importInput(file).catch(recordError(file));
  alertMessage.value = errors.join("\n");
}

export function chooseFiles({ isDirectory = false } = {}): void {
  const input = document.createElement("input");
  Object.assign(input, { type: "file", multiple: true, webkitdirectory: isDirectory });
  input.addEventListener("change", () => {
    // Hidden directories, such as .git and .texbake, hold no inputs.
    void importFiles([...input.files!].filter((file) => !file.webkitRelativePath.includes("/.")));
  });
  input.click();
}
