/** The entry point of a worker, which runs one job at a time. */
import { loadTexbake, TexbakeError } from "texbake";
import type { Job, JobOptions, JobResult, Texbake } from "texbake";

import { getBaseName, type Files } from "../model/project.ts";
import type { PageMessage, RunRequest, RunResult, WorkerMessage } from "./protocol.ts";

const PROGRESS_INTERVAL_MS = 100;

let texbake: Texbake | undefined;
let files: Files;
/** Reused while the files are unchanged, so that they are copied into the module only once. */
let sharedJob: Job | undefined;
let activeRequest: RunRequest;
let fileNamesByPath: Map<string, string>;
let lastProgressTime = 0;

const sendMessage = (message: WorkerMessage) => self.postMessage(message, { transfer: [] });

function reportProgress(stage: string, done: number, total: number): void {
  if (performance.now() - lastProgressTime < PROGRESS_INTERVAL_MS) return;
  lastProgressTime = performance.now();
  sendMessage({ progress: { stage, done, total } });
}

/** Supplies an earlier job's output, or else a file that was dropped without its directory. */
function readInput(path: string): Uint8Array | undefined {
  const { earlierJobs = [], defaults } = activeRequest;
  const index = earlierJobs.findIndex(({ output }) => output === path);
  if (index >= 0) {
    using producer = createJob();
    const request = {
      job: earlierJobs[index]!,
      defaults,
      earlierJobs: earlierJobs.slice(0, index),
    };
    return runRequest(producer, request).outputs.get(path);
  }
  const name = getBaseName(path);
  if (files.has(name)) fileNamesByPath.set(path, name);
  return files.get(name);
}

function createJob(): Job {
  const inputs = Object.fromEntries(files);
  return texbake!.createJob({}, { inputs, readInput, onProgress: reportProgress });
}

function runRequest(job: Job, request: RunRequest): RunResult {
  const outerRequest = activeRequest;
  activeRequest = request;
  const toResult = ({ outputs, diagnostics }: JobResult, hasFailed: boolean) =>
    ({ outputs, diagnostics, hasFailed, fileNamesByPath }) satisfies RunResult;
  try {
    job.setDefaults((request.defaults ?? {}) as JobOptions);
    job.setOptions(request.job as JobOptions);
    if (!request.isValidationOnly) return toResult(job.run(), false);
    job.validate();
    return toResult({ outputs: new Map(), diagnostics: [] }, false);
  } catch (error) {
    if (error instanceof TexbakeError) return toResult(error, true);
    throw error;
  } finally {
    activeRequest = outerRequest;
  }
}

self.addEventListener("message", async ({ data }: MessageEvent<PageMessage>) => {
  try {
    if (data.setup) {
      texbake ??= await loadTexbake(data.setup.module);
      files = data.setup.files;
      sharedJob?.dispose();
      sharedJob = createJob();
    }
    fileNamesByPath = new Map();
    lastProgressTime = performance.now();
    sendMessage({ result: runRequest(sharedJob!, data.request) });
  } catch (error) {
    sendMessage({ crash: String(error) });
  }
});
