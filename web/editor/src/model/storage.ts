/** Keeps the document in the browser, so that it survives a reload. */
import { effect } from "@preact/signals";
import { get, set } from "idb-keyval";

import { alertMessage, files, jobIndex, project, type EditorDocument } from "./store.ts";

/** In localStorage, whose writes are synchronous, so that a reload cannot lose the last edit. */
const PROJECT_KEY = "texbake.project";
/** In IndexedDB, because fonts exceed the quota of localStorage. */
const FILES_KEY = "texbake.files";

async function catchStorageError<Result>(
  access: () => Result,
): Promise<Awaited<Result> | undefined> {
  try {
    return await access();
  } catch (error) {
    alertMessage.value = `Browser storage failed, so save your work before you reload: ${error}`;
    return undefined;
  }
}

export function loadDocument(): Promise<EditorDocument | undefined> {
  return catchStorageError(async () => {
    const json = localStorage.getItem(PROJECT_KEY);
    if (!json) return undefined;
    const storedFiles = await catchStorageError(() => get(FILES_KEY));
    return { ...JSON.parse(json), files: storedFiles ?? new Map() };
  });
}

export function startAutosave(): void {
  effect(() => {
    const json = JSON.stringify({ project: project.value, jobIndex: jobIndex.value });
    void catchStorageError(() => localStorage.setItem(PROJECT_KEY, json));
  });
  effect(() => void catchStorageError(() => set(FILES_KEY, files.value)));
}
