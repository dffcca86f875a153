/** Runs jobs in a worker. */
import { signal } from "@preact/signals";

import type { Files } from "../model/project.ts";
import { compiledModule } from "./library.ts";
import type { PageMessage, Progress, RunRequest, RunResult, WorkerMessage } from "./protocol.ts";

/** A quicker job shows no progress bar. */
const PROGRESS_DELAY_MS = 250;

const workerUrl = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

/** Runs one job at a time. Its worker starts on demand. */
export class JobRunner implements Disposable {
  /** Defined while a job that has taken PROGRESS_DELAY_MS runs. */
  readonly progress = signal<Progress>();
  #progressTimer?: number;
  #latestProgress?: Progress;
  #worker?: Worker;
  #workerFiles?: Files;
  #resolveRun?: (result: RunResult) => void;

  runJob(request: RunRequest, files: Files): Promise<RunResult> {
    const setup = files === this.#workerFiles ? undefined : { module: compiledModule, files };
    this.#workerFiles = files;
    this.#worker ??= this.#startWorker();
    this.#worker.postMessage({ request, setup } satisfies PageMessage, []);
    this.#latestProgress = { stage: "running", done: 0, total: 0 };
    this.#progressTimer = window.setInterval(
      () => (this.progress.value = this.#latestProgress),
      PROGRESS_DELAY_MS,
    );
    return new Promise((resolve) => (this.#resolveRun = resolve));
  }

  /** Terminates the worker, because a page on file:// has no shared memory to signal it with. */
  cancelJob(): void {
    this.#terminateWorker("cancelled", "The job was cancelled.");
  }

  [Symbol.dispose](): void {
    this.cancelJob();
  }

  #startWorker(): Worker {
    const worker = new Worker(workerUrl);
    worker.addEventListener("message", ({ data }: MessageEvent<WorkerMessage>) => {
      if (worker !== this.#worker) return;
      if ("progress" in data) this.#latestProgress = data.progress;
      else if ("result" in data) this.#finishRun(data.result);
      else this.#terminateWorker("worker-error", data.crash);
    });
    worker.addEventListener("error", ({ message }) => {
      this.#terminateWorker("worker-error", `The worker failed: ${message}`);
    });
    return worker;
  }

  #terminateWorker(code: string, message: string): void {
    this.#worker?.terminate();
    this.#worker = this.#workerFiles = undefined;
    this.#finishRun({
      outputs: new Map(),
      diagnostics: [{ severity: "error", code, message }],
      hasFailed: true,
      fileNamesByPath: new Map(),
    });
  }

  #finishRun(result: RunResult): void {
    clearInterval(this.#progressTimer);
    this.progress.value = undefined;
    this.#resolveRun?.(result);
  }
}

export async function runJobOnce(request: RunRequest, files: Files): Promise<RunResult> {
  using runner = new JobRunner();
  return await runner.runJob(request, files);
}
