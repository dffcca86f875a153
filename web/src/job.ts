/** A texbake_job of <texbake/job.h>, as a class. */
import type { NativeModule, Pointer } from "./module.ts";
import type { JobOptions } from "./options.ts";
import { STATUSES, TexbakeError } from "./types.ts";
import type {
  Diagnostic,
  ErrorStatus,
  InputData,
  JobHost,
  JobResult,
  OptionDescription,
  TextImage,
} from "./types.ts";

/** The values of texbake_diagnostic_field, in order. */
const DIAGNOSTIC_FIELDS = ["code", "message", "option", "file", "key", "locale"] as const;

function toBytesOrString(data: InputData): Uint8Array | string {
  return typeof data === "string" || data instanceof Uint8Array ? data : new Uint8Array(data);
}

/** Options and inputs, which can be changed and run again. Dispose of it to free its memory. */
export class Job implements Disposable {
  readonly #module: NativeModule;
  /** Receives up to three out-parameters of a call. */
  readonly #results: Pointer;
  #handle: Pointer;
  #isRunning = false;
  #callbackFailure?: { error: unknown };

  /** @internal */
  constructor(module: NativeModule, { readInput, onProgress }: JobHost) {
    this.#module = module;
    this.#results = module.allocate(12);
    this.#handle = module.exports.texbake_job_create(0);
    if (!this.#handle) throw new RangeError("texbake.wasm cannot allocate a job");
    module.exports.connect_job_callbacks(this.#handle);
    module.callbacksByJob.set(this.#handle, {
      readInput: (name, reply) =>
        this.#runCallback(() => this.#reply(reply, name, readInput?.(name))),
      reportProgress: (...progress) => this.#runCallback(() => onProgress?.(...progress) !== false),
    });
  }

  /** Replaces all options. They are checked when the job is validated, run or drawn with. */
  setOptions(options: JobOptions): void {
    this.#module.withBytes(JSON.stringify(options), (json, length) =>
      this.#call(this.#module.exports.texbake_job_set_json, json, length),
    );
  }

  /** Sets a project's "defaults": each applies if the job lacks the key and has a use for it. */
  setDefaults(defaults: JobOptions): void {
    this.#module.withBytes(JSON.stringify(defaults), (json, length) =>
      this.#call(this.#module.exports.texbake_job_set_defaults, json, length),
    );
  }

  /** Adds one option as the command line spells it: ("shadow", "2,2,4"). null removes it. */
  setOption(name: string, value: string | number | boolean | null): void {
    const module = this.#module;
    module.withString(name, (nameAddress) => {
      const set = (valueAddress: Pointer) =>
        this.#call(module.exports.texbake_job_set_option, nameAddress, valueAddress);
      if (value === null) set(0);
      else module.withString(String(value), set);
    });
  }

  /** Copies an input, and replaces any of the same name. */
  addInput(name: string, data: InputData): void {
    const module = this.#module;
    module.withString(name, (nameAddress) =>
      module.withBytes(toBytesOrString(data), (bytes, size) =>
        this.#call(module.exports.texbake_job_add_input, nameAddress, bytes, size),
      ),
    );
  }

  /** Checks the options, and reads no input. */
  validate(): void {
    this.#call(this.#module.exports.texbake_job_validate);
  }

  run(): JobResult {
    this.#call(this.#module.exports.texbake_job_run);
    return this.#readResult();
  }

  /** Draws a string in the job's style. Fonts and caches last until an option or input changes. */
  draw(text: string): TextImage {
    const { width, height, pixels } = this.drawView(text);
    return { width, height, pixels: pixels.slice() };
  }

  /** As draw(), but with no copy: the pixels are valid only until the next call into the library. */
  drawView(text: string): TextImage {
    const module = this.#module;
    const results = this.#results;
    module.withBytes(text, (bytes, length) =>
      this.#call(module.exports.texbake_job_draw, bytes, length, results, results + 4, results + 8),
    );
    const width = module.readUint32(results + 4);
    const height = module.readUint32(results + 8);
    const pixels = module.viewBytes(module.readUint32(results), 4 * width * height);
    return { width, height, pixels };
  }

  /** @internal */
  describeOptions(): OptionDescription[] {
    const module = this.#module;
    this.#call(module.exports.texbake_job_describe_options, this.#results);
    return JSON.parse(module.readString(module.readUint32(this.#results)));
  }

  dispose(): void {
    if (!this.#handle) return;
    this.#module.exports.texbake_job_destroy(this.#getIdleHandle());
    this.#module.exports.free(this.#results);
    this.#module.callbacksByJob.delete(this.#handle);
    this.#handle = 0;
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #getIdleHandle(): Pointer {
    if (!this.#handle) throw new Error("The job has been disposed of");
    if (this.#isRunning) throw new Error("A job cannot be used from its own callback");
    return this.#handle;
  }

  /** Calls a function that takes the job and returns a texbake_status, and throws if it fails. */
  #call<Rest extends number[]>(native: (job: Pointer, ...rest: Rest) => number, ...rest: Rest) {
    const handle = this.#getIdleHandle();
    this.#callbackFailure = undefined;
    this.#isRunning = true;
    let status;
    try {
      status = native(handle, ...rest);
    } finally {
      this.#isRunning = false;
    }
    if (status !== 0) throw this.#createError(STATUSES[status] as ErrorStatus);
  }

  #createError(status: ErrorStatus): unknown {
    if (this.#callbackFailure) return this.#callbackFailure.error;
    const message = this.#module.exports.texbake_job_get_error(this.#handle);
    return new TexbakeError(this.#module.readString(message), status, this.#readResult());
  }

  /** Keeps an exception from unwinding through C, which would skip its cleanup. */
  #runCallback(callback: () => boolean): boolean {
    try {
      return callback();
    } catch (error) {
      this.#callbackFailure ??= { error };
      return false;
    }
  }

  #reply(reply: Pointer, name: string, data: InputData | undefined): boolean {
    const { exports } = this.#module;
    const isSet =
      data === undefined
        ? this.#module.withString(`there is no input named ${name}`, (message) =>
            exports.texbake_reply_set_error(reply, STATUSES.indexOf("file"), message),
          )
        : this.#module.withBytes(toBytesOrString(data), (bytes, size) =>
            exports.texbake_reply_set_bytes(reply, bytes, size),
          );
    return isSet !== 0;
  }

  #readResult(): JobResult {
    const module = this.#module;
    const { exports } = module;
    const job = this.#handle;
    const result: JobResult = { outputs: new Map(), diagnostics: [] };
    for (let index = 0; index < exports.texbake_job_get_output_count(job); index++) {
      const name = module.readString(exports.texbake_job_get_output_name(job, index));
      const bytes = exports.texbake_job_get_output_bytes(job, index);
      const size = exports.texbake_job_get_output_size(job, index);
      result.outputs.set(name, module.readBytes(bytes, size));
    }
    for (let index = 0; index < exports.texbake_job_get_diagnostic_count(job); index++) {
      result.diagnostics.push(this.#readDiagnostic(index));
    }
    return result;
  }

  #readDiagnostic(index: number): Diagnostic {
    const { exports } = this.#module;
    const job = this.#handle;
    const severity = exports.texbake_job_get_diagnostic_severity(job, index) ? "error" : "note";
    const diagnostic: Diagnostic = { severity, code: "", message: "" };
    for (const [field, name] of DIAGNOSTIC_FIELDS.entries()) {
      const text = exports.texbake_job_get_diagnostic_text(job, index, field);
      if (text) diagnostic[name] = this.#module.readString(text);
    }
    const line = exports.texbake_job_get_diagnostic_line(job, index);
    return line ? { ...diagnostic, line } : diagnostic;
  }
}
