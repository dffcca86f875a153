/** Keeps the result of a task up to date with the document. */
import { computed, effect, signal, untracked, type ReadonlySignal } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";

import { alertMessage, files } from "../model/store.ts";
import type { RunRequest, RunResult } from "./protocol.ts";
import { JobRunner } from "./runner.ts";

/** A task that is out of date is cancelled after this long; a quicker one finishes and is shown. */
const STALE_TIMEOUT_MS = 1500;

export type RunJob = (request: RunRequest) => Promise<RunResult>;

export interface LiveTask<Result> {
  result: ReadonlySignal<Result | undefined>;
  /** True until `result` is that of the latest input. */
  isRunning: ReadonlySignal<boolean>;
  runner: JobRunner;
  restart(): void;
}

/**
 * Calls `runTask` whenever the files or the JSON value of `getInput()` change. One call runs at a
 * time, and the next takes the latest input. The arguments of the first render are kept.
 */
export function useLiveTask<Input, Result>(
  getInput: () => Input,
  runTask: (input: Input, runJob: RunJob) => Promise<Result>,
): LiveTask<Result> {
  const task = useMemo(() => createLiveTask(getInput, runTask), []);
  useLayoutEffect(task.start, []);
  return task;
}

function createLiveTask<Input, Result>(
  getInput: () => Input,
  runTask: (input: Input, runJob: RunJob) => Promise<Result>,
) {
  const runner = new JobRunner();
  const result = signal<Result>();
  const inputJson = computed(() => JSON.stringify(getInput()));
  const isRunning = signal(false);
  let isStale = false;
  let staleTimer: number | undefined;
  let abortController = new AbortController();

  const runJob: RunJob = async (request) => {
    abortController.signal.throwIfAborted();
    const runResult = await runner.runJob(request, files.peek());
    abortController.signal.throwIfAborted();
    return runResult;
  };

  function abortTask(): void {
    abortController.abort();
    runner.cancelJob();
  }

  async function restart(): Promise<void> {
    isStale = true;
    if (isRunning.peek()) {
      staleTimer ??= window.setTimeout(abortTask, STALE_TIMEOUT_MS);
      return;
    }
    isRunning.value = true;
    while (isStale) {
      isStale = false;
      abortController = new AbortController();
      try {
        result.value = await runTask(JSON.parse(inputJson.peek()), runJob);
      } catch (error) {
        if (!abortController.signal.aborted) alertMessage.value = String(error);
      }
      clearTimeout(staleTimer);
      staleTimer = undefined;
    }
    isRunning.value = false;
  }

  function start(): () => void {
    const unsubscribe = effect(() => {
      void [inputJson.value, files.value];
      void untracked(restart);
    });
    return () => {
      unsubscribe();
      isStale = false;
      abortTask();
    };
  }

  return { result, isRunning, runner, restart, start };
}
