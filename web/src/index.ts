/** texbake for Node and browsers: a host of <texbake/job.h> that uses no file system. */
import { Job } from "./job.ts";
import { NativeModule } from "./module.ts";
import type { JobOptions } from "./options.ts";
import type { JobHost, JobResult, OptionDescription } from "./types.ts";

export type { Job, JobOptions };
export { TexbakeError } from "./types.ts";
export type * from "./types.ts";

/** texbake.wasm: its URL, its bytes or the compiled module. */
export type WasmSource = URL | string | BufferSource | WebAssembly.Module;

/** Every call is synchronous, and throws a TexbakeError if it fails. */
export interface Texbake {
  /** Creates a job to run or draw with repeatedly. The options are those of a project's job. */
  createJob(options?: JobOptions, host?: JobHost): Job;
  /** Runs a job once. */
  runJob(options: JobOptions, host?: JobHost): JobResult;
  /** Returns the option table, from which a program can build its controls. */
  describeOptions(): OptionDescription[];
}

async function compileWasm(source: WasmSource): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  if (source instanceof URL && source.protocol === "file:" && globalThis.process) {
    // Node cannot fetch a file: URL, and an import of node:fs would break browser bundles.
    return WebAssembly.compile(process.getBuiltinModule("node:fs").readFileSync(source));
  }
  if (source instanceof URL || typeof source === "string") {
    const response = await fetch(source);
    if (!response.ok) throw new Error(`Cannot fetch ${source}: HTTP status ${response.status}`);
    return WebAssembly.compile(await response.arrayBuffer());
  }
  return WebAssembly.compile(source);
}

/** Loads the library. By default, `source` is the texbake.wasm beside this file. */
export async function loadTexbake(
  source: WasmSource = new URL("./texbake.wasm", import.meta.url),
): Promise<Texbake> {
  const module = await NativeModule.instantiate(await compileWasm(source));

  function createJob(options: JobOptions = {}, host: JobHost = {}): Job {
    const job = new Job(module, host);
    try {
      job.setOptions(options);
      for (const [name, data] of Object.entries(host.inputs ?? {})) job.addInput(name, data);
      return job;
    } catch (error) {
      job.dispose();
      throw error;
    }
  }

  function useOnce<Result>(job: Job, use: (job: Job) => Result): Result {
    try {
      return use(job);
    } finally {
      job.dispose();
    }
  }

  return {
    createJob,
    runJob: (options, host) => useOnce(createJob(options, host), (job) => job.run()),
    describeOptions: () => useOnce(createJob(), (job) => job.describeOptions()),
  };
}
