import { zipSync } from "fflate";

import { formatProject, type Files } from "./project.ts";
import { project } from "./store.ts";

function downloadFile(name: string, contents: BlobPart): void {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([contents]));
  link.click();
  URL.revokeObjectURL(link.href);
}

/** Drops the root and any dot segments, so that an entry cannot extract outside its directory. */
function toEntryName(path: string): string {
  return path
    .split(/[/\\]/)
    .filter((segment) => !/^\.{0,2}$/.test(segment))
    .join("/");
}

export function downloadZip(name: string, files: Files): void {
  const entries = [...files].map(([path, bytes]) => [toEntryName(path), bytes]);
  downloadFile(name, zipSync(Object.fromEntries(entries)));
}

export function saveProject(): void {
  downloadFile("texbake.json", formatProject(project.value));
}
