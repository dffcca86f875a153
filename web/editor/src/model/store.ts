/** The editor's state. Documents are immutable, so the undo history is a stack of them. */
import { batch, computed, signal, type ReadonlySignal } from "@preact/signals";

import { getMode, mergeChanges, PROJECT_HEADER } from "./project.ts";
import type { Files, Options, Project } from "./project.ts";

export interface EditorDocument {
  project: Project;
  files: Files;
  /** The index of the selected job. */
  jobIndex: number;
}

export type ViewName = "Look" | "Atlas" | "Strings" | "Out";

const MAX_UNDO_COUNT = 500;
const MERGE_INTERVAL_MS = 1000;

export const currentDocument = signal<EditorDocument>({
  project: { ...PROJECT_HEADER, jobs: [] },
  files: new Map(),
  jobIndex: 0,
});
export const undoStack = signal<EditorDocument[]>([]);
export const redoStack = signal<EditorDocument[]>([]);
/** Counts each undo and redo, after which a text field discards what was typed. */
export const restoreCount = signal(0);
export const activeView = signal<ViewName>("Look");
/** An error that belongs to no control, such as that of a malformed file. */
export const alertMessage = signal("");

export const project = computed(() => currentDocument.value.project);
export const files = computed(() => currentDocument.value.files);
export const jobIndex = computed(() => currentDocument.value.jobIndex);
export const defaults = computed(() => project.value.defaults ?? {});
export const job = computed(() => project.value.jobs[jobIndex.value] ?? {});
/** The selected job's options, with the defaults that it inherits. */
export const effectiveOptions = computed((): Options => ({ ...defaults.value, ...job.value }));
export const mode = computed(() => getMode(effectiveOptions.value));

const signalsByOption = new Map<string, ReadonlySignal<unknown>>();

/** Returns an effective option, and subscribes the caller to no other. */
export function getOption(name: string): unknown {
  if (!signalsByOption.has(name))
    signalsByOption.set(
      name,
      computed(() => effectiveOptions.value[name]),
    );
  return signalsByOption.get(name)!.value;
}

let lastEdit: { mergeKey?: string; time: number } = { time: 0 };

/** Consecutive edits with the same `mergeKey`, such as a slider's, form one undo step. */
export function commitEdit(changes: Partial<EditorDocument>, mergeKey?: string): void {
  const time = performance.now();
  const isMerged =
    mergeKey && mergeKey === lastEdit.mergeKey && time - lastEdit.time < MERGE_INTERVAL_MS;
  lastEdit = { mergeKey, time };
  batch(() => {
    if (!isMerged)
      undoStack.value = [...undoStack.value, currentDocument.value].slice(-MAX_UNDO_COUNT);
    redoStack.value = [];
    currentDocument.value = { ...currentDocument.value, ...changes };
  });
}

function restoreDocument(source: typeof undoStack, destination: typeof undoStack): void {
  const restored = source.value.at(-1);
  if (!restored) return;
  lastEdit = { time: 0 };
  batch(() => {
    source.value = source.value.slice(0, -1);
    destination.value = [...destination.value, currentDocument.value];
    currentDocument.value = restored;
    restoreCount.value++;
  });
}

export const undoEdit = () => restoreDocument(undoStack, redoStack);
export const redoEdit = () => restoreDocument(redoStack, undoStack);

export function selectJob(index: number): void {
  lastEdit = { time: 0 };
  currentDocument.value = { ...currentDocument.value, jobIndex: index };
}

/** Returns the project with options of the selected job changed. Undefined unsets an option. */
export function applyOptions(changes: Options): Project {
  const entries = Object.entries(changes).map(([name, value]) => [
    name,
    value ?? (name in defaults.value ? null : undefined),
  ]);
  const changedJob = mergeChanges(job.value, Object.fromEntries(entries));
  return { ...project.value, jobs: project.value.jobs.toSpliced(jobIndex.value, 1, changedJob) };
}

export function setOption(name: string, value: unknown, mergeKey?: string): void {
  commitEdit({ project: applyOptions({ [name]: value }) }, mergeKey);
}

/** Removes the option from the selected job, which then inherits any default. */
export function resetOption(name: string): void {
  const jobs = project.value.jobs.with(
    jobIndex.value,
    mergeChanges(job.value, { [name]: undefined }),
  );
  commitEdit({ project: { ...project.value, jobs } });
}

export function removeJob(index: number): void {
  const jobs = project.value.jobs.toSpliced(index, 1);
  commitEdit({ project: { ...project.value, jobs }, jobIndex: Math.max(0, index - 1) });
}
