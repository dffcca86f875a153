/** The project file's JSON. Values are `unknown` because only the library validates them. */

export type Options = Record<string, unknown>;
export type Files = ReadonlyMap<string, Uint8Array>;
export type Mode = "texture" | "labels" | "atlas" | "shaped-atlas";

export interface Project extends Options {
  defaults?: Options;
  jobs: Options[];
}

export const PROJECT_HEADER = { format: "texbake-project", version: 1 };

export function isObject(value: unknown): value is Options {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Returns the items of a value that may be absent, one item or an array. */
export function toArray(value: unknown): unknown[] {
  return Array.isArray(value) ? value : value === undefined || value === null ? [] : [value];
}

/** Returns a value as a text field shows it. */
export function formatValue(value: unknown): string {
  if (Array.isArray(value)) return value.map(formatValue).join(",");
  return isObject(value) ? JSON.stringify(value) : String(value ?? "");
}

export function filterKeys(object: Options, isKept: (key: string) => boolean): Options {
  return Object.fromEntries(Object.entries(object).filter(([key]) => isKept(key)));
}

/** Applies `changes` without reordering keys. A value of undefined removes its key. */
export function mergeChanges(object: Options, changes: Options): Options {
  const merged = { ...object, ...changes };
  return filterKeys(merged, (key) => merged[key] !== undefined);
}

export function moveItem<Item>(items: Item[], fromIndex: number, toIndex: number): Item[] {
  return items.toSpliced(fromIndex, 1).toSpliced(toIndex, 0, items[fromIndex]!);
}

export function getBaseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function getJobName(job: Options): string {
  return formatValue(job.name ?? job.output) || "unnamed";
}

export function getMode(options: Options): Mode {
  if (toArray(options.strings).length > 0) return options.atlas ? "shaped-atlas" : "labels";
  return options.atlas ? "atlas" : "texture";
}

/** Checks only the structure that the editor traverses, and throws if it is wrong. */
export function parseProject(json: string): Project {
  const project: unknown = JSON.parse(json);
  if (!isObject(project) || project.format !== PROJECT_HEADER.format)
    throw new Error(`expected an object whose "format" is "${PROJECT_HEADER.format}"`);
  if (project.version !== PROJECT_HEADER.version)
    throw new Error(`expected "version" to be ${PROJECT_HEADER.version}`);
  if (!Array.isArray(project.jobs) || !project.jobs.every(isObject))
    throw new Error('expected "jobs" to be an array of objects');
  if ("defaults" in project && !isObject(project.defaults))
    throw new Error('expected "defaults" to be an object');
  return project as Project;
}

export function formatProject(project: Project): string {
  return `${JSON.stringify(project, null, 2)}\n`;
}
