/** The page's header, and the active view. */
import { batch } from "@preact/signals";
import { FolderOpen, Redo2, Save, Undo2, X } from "lucide-preact";

import { IconButton } from "./controls/fields.tsx";
import { saveProject } from "./model/download.ts";
import { chooseFiles } from "./model/import-files.ts";
import { getMode, type Mode } from "./model/project.ts";
import { activeView, alertMessage, defaults, mode, project, selectJob } from "./model/store.ts";
import { redoEdit, redoStack, undoEdit, undoStack, type ViewName } from "./model/store.ts";
import { AtlasView, NoAtlasView } from "./views/atlas-view.tsx";
import { LookView } from "./views/look-view.tsx";
import { OutView } from "./views/out-view.tsx";
import { NoStringsView, StringsView } from "./views/strings-view.tsx";

/** A view with `modes` shows `Fallback` while a job of another mode is selected. */
const VIEWS: Record<
  ViewName,
  { View: typeof LookView; modes?: Mode[]; Fallback?: typeof LookView }
> = {
  Look: { View: LookView },
  Atlas: { View: AtlasView, modes: ["atlas", "shaped-atlas"], Fallback: NoAtlasView },
  Strings: { View: StringsView, modes: ["labels", "shaped-atlas"], Fallback: NoStringsView },
  Out: { View: OutView },
};

/** If the view cannot show the selected job, selects the first job that it can show. */
function openView(name: ViewName): void {
  const { modes } = VIEWS[name];
  const index = project.value.jobs.findIndex((job) =>
    modes?.includes(getMode({ ...defaults.value, ...job })),
  );
  batch(() => {
    if (index >= 0 && !modes!.includes(mode.value)) selectJob(index);
    activeView.value = name;
  });
}

function Header() {
  return (
    <header>
      <h1>
        tex<b>bake</b>
      </h1>
      <nav aria-label="Views">
        {(Object.keys(VIEWS) as ViewName[]).map((name) => (
          <button
            key={name}
            aria-pressed={name === activeView.value}
            onClick={() => openView(name)}
          >
            {name}
          </button>
        ))}
      </nav>
      <span class="inline end">
        <IconButton
          icon={Undo2}
          label="Undo"
          isDisabled={undoStack.value.length === 0}
          onClick={undoEdit}
        />
        <IconButton
          icon={Redo2}
          label="Redo"
          isDisabled={redoStack.value.length === 0}
          onClick={redoEdit}
        />
        <button title="Open a project, fonts, PNGs or string tables" onClick={() => chooseFiles()}>
          <FolderOpen size={15} />
          Open
        </button>
        <button title="Save texbake.json" onClick={saveProject}>
          <Save size={15} />
          Save
        </button>
      </span>
    </header>
  );
}

function Alert() {
  if (!alertMessage.value) return null;
  return (
    <div class="alert" role="alert">
      <p>{alertMessage.value}</p>
      <IconButton icon={X} label="Dismiss" onClick={() => (alertMessage.value = "")} />
    </div>
  );
}

export function App() {
  const { View, modes, Fallback = View } = VIEWS[activeView.value];
  return (
    <>
      <Header />
      {modes?.includes(mode.value) ? <View /> : <Fallback />}
      <Alert />
    </>
  );
}
