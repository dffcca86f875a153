/** The messages between the page and a worker. */
import type { JobResult } from "texbake";

import type { Files, Options } from "../model/project.ts";

export interface RunRequest {
  job: Options;
  defaults?: Options;
  /** The jobs that precede this one in its project. Their outputs may be its inputs. */
  earlierJobs?: Options[];
  /** Checks the options, and makes no outputs. */
  isValidationOnly?: boolean;
}

export interface RunResult extends JobResult {
  hasFailed: boolean;
  /** The name of each file that the job read by another path, by that path. */
  fileNamesByPath: Map<string, string>;
}

export interface Progress {
  stage: string;
  done: number;
  total: number;
}

export interface PageMessage {
  request: RunRequest;
  /** Present if the files have changed since the worker's last request. */
  setup?: { module: WebAssembly.Module; files: Files };
}

export type WorkerMessage = { progress: Progress } | { result: RunResult } | { crash: string };
