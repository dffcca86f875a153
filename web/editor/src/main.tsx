/** The page's entry point. */
import { render } from "preact";

import { App } from "./app.tsx";
import { loadLibrary } from "./jobs/library.ts";
import { saveProject } from "./model/download.ts";
import { chooseFiles, importFiles } from "./model/import-files.ts";
import { createSampleDocument } from "./model/presets.ts";
import { loadDocument, startAutosave } from "./model/storage.ts";
import { currentDocument, redoEdit, undoEdit } from "./model/store.ts";
import { renderThumbnails } from "./views/preset-strip.tsx";

function handleShortcut(event: KeyboardEvent): void {
  // AltGr, which types characters, is reported as Ctrl+Alt on Windows.
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  const actions = {
    z: event.shiftKey ? redoEdit : undoEdit,
    y: redoEdit,
    s: saveProject,
    o: chooseFiles,
  };
  const action = actions[event.key.toLowerCase() as keyof typeof actions];
  if (!action) return;
  event.preventDefault();
  action();
}

function handleDrag(event: DragEvent): void {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.toggle("dragging", event.type === "dragover");
  if (event.type === "drop") void importFiles([...event.dataTransfer.files]);
}

async function startEditor(): Promise<void> {
  const [storedDocument] = await Promise.all([loadDocument(), loadLibrary()]);
  currentDocument.value = storedDocument ?? createSampleDocument();
  startAutosave();
  addEventListener("keydown", handleShortcut);
  for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, handleDrag);
  render(<App />, document.body.appendChild(document.createElement("div")));
  await renderThumbnails();
}

startEditor().catch((error) => document.body.append(`The editor cannot start: ${error}`));
