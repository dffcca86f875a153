/** Builds the requests that show the selected job. */
import { filterKeys, mergeChanges, type Options } from "../model/project.ts";
import { defaults, job, jobIndex, project } from "../model/store.ts";
import type { RunRequest, RunResult } from "./protocol.ts";

const decoder = new TextDecoder();

/** Returns the selected job with `overrides`. Undefined removes an option and its default. */
export function createRequest(overrides: Options): RunRequest {
  return {
    job: mergeChanges(job.value, overrides),
    defaults: filterKeys(defaults.value, (name) => !(name in overrides)),
    earlierJobs: project.value.jobs.slice(0, jobIndex.value),
  };
}

/** Returns "" if the result has no output of that name. */
export function readTextOutput(result: RunResult, name: string): string {
  return decoder.decode(result.outputs.get(name));
}
