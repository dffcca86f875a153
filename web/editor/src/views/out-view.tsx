/** Builds every job, and offers the outputs, the project and the equivalent command. */
import { useSignal } from "@preact/signals";
import { strToU8 } from "fflate";
import { Copy, Download, X } from "lucide-preact";

import { DiagnosticList } from "../controls/diagnostics.tsx";
import { IconButton, Row, TextField } from "../controls/fields.tsx";
import { OptionGroup, Section } from "../controls/option-controls.tsx";
import type { RunResult } from "../jobs/protocol.ts";
import { useLiveTask, type RunJob } from "../jobs/use-live-task.ts";
import { formatCommand } from "../model/command.ts";
import { downloadZip } from "../model/download.ts";
import { chooseFiles } from "../model/import-files.ts";
import { formatProject, formatValue, getJobName, mergeChanges } from "../model/project.ts";
import type { Options, Project } from "../model/project.ts";
import {
  alertMessage,
  commitEdit,
  files,
  job,
  jobIndex,
  project,
  setOption,
} from "../model/store.ts";
import { Workspace } from "./workspace.tsx";

interface JobBuild extends RunResult {
  name: string;
  command: string;
}

const MAX_LISTED_OUTPUT_COUNT = 12;

function formatByteCount(count: number): string {
  return count < 1000 ? `${count} B` : `${(count / 1000).toFixed(1)} kB`;
}

/** Merges the defaults into a job, less those that the library reports as inapplicable. */
async function resolveDefaults(
  options: Options,
  defaults: Options,
  runJob: RunJob,
): Promise<Options> {
  const merged = { ...defaults, ...options };
  const { diagnostics } = await runJob({ job: merged, isValidationOnly: true });
  const name = diagnostics.find(({ code }) => code === "inapplicable-option")?.option;
  if (!name || !(name in defaults)) return merged;
  return resolveDefaults(options, mergeChanges(defaults, { [name]: undefined }), runJob);
}

async function buildProject({ jobs, defaults = {} }: Project, runJob: RunJob) {
  const builds: JobBuild[] = [];
  for (const [index, options] of jobs.entries()) {
    const command = formatCommand(await resolveDefaults(options, defaults, runJob));
    const result = await runJob({ job: options, defaults, earlierJobs: jobs.slice(0, index) });
    builds.push({ ...result, name: getJobName(options), command });
    if (result.diagnostics.at(-1)?.code === "cancelled") break;
  }
  return builds;
}

/** Returns a message if two jobs write the same path, which a build would reject. */
function findOutputConflict(builds: JobBuild[]): string | undefined {
  const paths = builds.flatMap(({ outputs }) => [...outputs.keys()]).toSorted();
  const path = paths.find((candidate, index) => candidate === paths[index + 1]);
  return path && `Two jobs write ${path}. Give each its own output.`;
}

/** Each input is stored at every path by which a job reads it. */
function downloadSources(builds: JobBuild[]): void {
  const sources = new Map(files.value);
  for (const [path, name] of builds.flatMap(({ fileNamesByPath }) => [...fileNamesByPath])) {
    sources.set(path, files.value.get(name)!);
  }
  downloadZip("project.zip", sources.set("texbake.json", strToU8(formatProject(project.value))));
}

function BuildCard({ build }: { build: JobBuild }) {
  const { name, outputs, diagnostics, command } = build;
  const copiedCommand = useSignal("");
  const copyCommand = () =>
    navigator.clipboard.writeText(command).then(
      () => (copiedCommand.value = command),
      (error) => (alertMessage.value = `Cannot copy the command: ${error}`),
    );
  const unlistedCount = outputs.size - MAX_LISTED_OUTPUT_COUNT;
  return (
    <section class="build" aria-label={name}>
      <div class="inline">
        <h2>{name}</h2>
        <button class="end" onClick={copyCommand}>
          <Copy size={14} />
          {copiedCommand.value === command ? "Copied" : "Copy command"}
        </button>
      </div>
      <code tabIndex={0}>{command}</code>
      <DiagnosticList diagnostics={diagnostics} />
      <ul>
        {[...outputs].slice(0, MAX_LISTED_OUTPUT_COUNT).map(([path, bytes]) => (
          <li key={path} class="inline">
            {path}
            <span class="muted end">{formatByteCount(bytes.length)}</span>
          </li>
        ))}
        {unlistedCount > 0 && <li class="muted">{`and ${unlistedCount} more`}</li>}
      </ul>
    </section>
  );
}

function InputList() {
  const removeFile = (name: string) =>
    commitEdit({ files: new Map([...files.value].filter(([other]) => other !== name)) });
  return (
    <Section title="Input files" isOpen>
      <ul aria-label="Input files">
        {[...files.value.keys()].map((name) => (
          <li key={name} class="card-header">
            <span class="card-title" title={name}>
              {name}
            </span>
            <IconButton icon={X} label={`Remove ${name}`} onClick={() => removeFile(name)} />
          </li>
        ))}
      </ul>
      <button class="link" onClick={() => chooseFiles()}>
        Add files
      </button>
      <button class="link" onClick={() => chooseFiles({ isDirectory: true })}>
        Open a directory
      </button>
    </Section>
  );
}

export function OutView() {
  const task = useLiveTask(() => project.value, buildProject);
  const builds = task.result.value ?? [];
  const isCurrent = !task.isRunning.value;
  const outputs = new Map(builds.flatMap((build) => [...build.outputs]));
  const failedBuild = builds.findLast(({ hasFailed }) => hasFailed);
  const error = failedBuild ? `The job ${failedBuild.name} failed.` : findOutputConflict(builds);
  const cancellations = failedBuild?.diagnostics.filter(({ code }) => code === "cancelled") ?? [];
  return (
    <Workspace
      task={task}
      diagnostics={[...(builds[jobIndex.value]?.diagnostics ?? []), ...cancellations]}
      left={<InputList />}
      right={
        <>
          <Section title="Job" isOpen>
            <Row label="name">
              <TextField
                label="name"
                value={formatValue(job.value.name)}
                onChange={(name) => setOption("name", name || undefined, "name")}
              />
            </Row>
          </Section>
          <OptionGroup group="Image" isOpen />
          <OptionGroup group="Other" isOpen />
        </>
      }
    >
      <div class="toolbar">
        <button
          class="primary"
          disabled={!isCurrent || Boolean(error)}
          onClick={() => downloadZip("outputs.zip", outputs)}
        >
          <Download size={15} />
          Download outputs
        </button>
        <button disabled={!isCurrent} onClick={() => downloadSources(builds)}>
          Download project and inputs
        </button>
        <span class={error ? "message error end" : "muted end"} role="status">
          {error ?? `${outputs.size} ${outputs.size === 1 ? "file" : "files"}`}
        </span>
      </div>
      <div class="scroll">
        {builds.map((build, index) => (
          <BuildCard key={index} build={build} />
        ))}
      </div>
    </Workspace>
  );
}
