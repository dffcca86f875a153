/** Adds a job that has the selected job's look. */
import { optionTable } from "../jobs/library.ts";
import { filterKeys, getJobName, type Mode, type Options, type Project } from "./project.ts";
import { job, project } from "./store.ts";

const COPIED_GROUPS = ["Font", "Text", "Look"];
const TEXT_SOURCE_OPTIONS = ["text-file", "encoding"];

/** Returns the changes to the document, for commitEdit(). */
export function appendJob(
  mode: Exclude<Mode, "shaped-atlas">,
  options: Options = {},
): { project: Project; jobIndex: number } {
  const { jobs } = project.value;
  const baseName = { texture: "title", atlas: "font", labels: "labels" }[mode];
  const usedNames = new Set(jobs.map(getJobName));
  let name = baseName;
  for (let number = 2; usedNames.has(name); number++) name = `${baseName}-${number}`;

  const look = filterKeys(job.value, (key) => {
    const option = optionTable.find((candidate) => candidate.name === key);
    if (!option?.modes.includes(mode) || TEXT_SOURCE_OPTIONS.includes(key)) return false;
    return COPIED_GROUPS.includes(option.group) || key === "letter-spacing";
  });
  const source = { texture: { text: "Title" }, atlas: { atlas: true }, labels: {} }[mode];
  const output = mode === "labels" ? `baked/${name}/` : `baked/${name}.png`;
  return {
    project: {
      ...project.value,
      jobs: [...jobs, { name, ...source, ...options, ...look, output }],
    },
    jobIndex: jobs.length,
  };
}
