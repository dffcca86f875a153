/** The three columns that every view has. */
import { Image, Languages, LayoutGrid, Trash2 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Diagnostic } from "texbake";

import { DiagnosticsContext } from "../controls/diagnostics.tsx";
import { IconButton } from "../controls/fields.tsx";
import { Section } from "../controls/option-controls.tsx";
import type { LiveTask } from "../jobs/use-live-task.ts";
import { appendJob } from "../model/new-job.ts";
import { getJobName, getMode } from "../model/project.ts";
import {
  activeView,
  commitEdit,
  defaults,
  jobIndex,
  project,
  removeJob,
  selectJob,
} from "../model/store.ts";

/** One array, so that a run without diagnostics renders no control again. */
const NO_DIAGNOSTICS: Diagnostic[] = [];

const MODE_ICONS = {
  texture: Image,
  atlas: LayoutGrid,
  labels: Languages,
  "shaped-atlas": Languages,
};

export function addJob(mode: "texture" | "atlas"): void {
  commitEdit(appendJob(mode));
  activeView.value = mode === "atlas" ? "Atlas" : "Look";
}

function JobList() {
  return (
    <Section title="Jobs" isOpen>
      <ul aria-label="Jobs" class="jobs">
        {project.value.jobs.map((job, index) => {
          const Icon = MODE_ICONS[getMode({ ...defaults.value, ...job })];
          const isSelected = index === jobIndex.value;
          return (
            <li key={index} class={isSelected ? "card-header selected" : "card-header"}>
              <button class="card-title" aria-current={isSelected} onClick={() => selectJob(index)}>
                <Icon size={15} />
                {getJobName(job)}
              </button>
              {isSelected && (
                <IconButton icon={Trash2} label="Remove job" onClick={() => removeJob(index)} />
              )}
            </li>
          );
        })}
      </ul>
      <button class="link" onClick={() => addJob("texture")}>
        Add a texture
      </button>
      <button class="link" onClick={() => addJob("atlas")}>
        Add an atlas
      </button>
    </Section>
  );
}

function ProgressBar({ task }: { task: LiveTask<unknown> }) {
  const progress = task.runner.progress.value;
  if (!progress) return null;
  return (
    <div class="progress">
      {progress.stage}
      <progress
        aria-label="Progress"
        {...(progress.total > 0 && { max: progress.total, value: progress.done })}
      />
      <button onClick={() => task.runner.cancelJob()}>Cancel</button>
    </div>
  );
}

export function Workspace(props: {
  task?: LiveTask<unknown>;
  diagnostics?: Diagnostic[];
  left?: ComponentChildren;
  right?: ComponentChildren;
  children: ComponentChildren;
}) {
  const { task, diagnostics = [], left, right, children } = props;
  return (
    <DiagnosticsContext.Provider value={diagnostics.length > 0 ? diagnostics : NO_DIAGNOSTICS}>
      <aside aria-label="Project">
        <JobList />
        {left}
      </aside>
      <main>
        {children}
        {task && <ProgressBar task={task} />}
        {task && diagnostics.some(({ code }) => code === "cancelled") && (
          <div class="progress">
            <button onClick={task.restart}>Run again</button>
          </div>
        )}
      </main>
      <aside aria-label="Options">{right}</aside>
    </DiagnosticsContext.Provider>
  );
}

export function EmptyView(props: {
  title: string;
  text: string;
  action: string;
  onAction(): void;
}) {
  return (
    <Workspace>
      <div class="empty">
        <h2>{props.title}</h2>
        <p>{props.text}</p>
        <button class="primary" onClick={props.onAction}>
          {props.action}
        </button>
      </div>
    </Workspace>
  );
}
