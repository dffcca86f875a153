/** Instantiates texbake.wasm with no file system, and copies data to and from its memory. */

/** An address in the module's memory. 0 is the null pointer. */
export type Pointer = number;

/** The functions of <texbake/job.h>, where a `bool` is 0 or 1. */
export interface NativeExports {
  memory: WebAssembly.Memory;
  __wasm_call_ctors(): void;
  malloc(size: number): Pointer;
  free(block: Pointer): void;
  connect_job_callbacks(job: Pointer): void;
  texbake_job_create(allocator: Pointer): Pointer;
  texbake_job_destroy(job: Pointer): void;
  texbake_job_set_json(job: Pointer, json: Pointer, length: number): number;
  texbake_job_set_defaults(job: Pointer, json: Pointer, length: number): number;
  texbake_job_set_option(job: Pointer, name: Pointer, value: Pointer): number;
  texbake_job_describe_options(job: Pointer, json: Pointer): number;
  texbake_job_add_input(job: Pointer, name: Pointer, bytes: Pointer, size: number): number;
  texbake_reply_set_bytes(reply: Pointer, bytes: Pointer, size: number): number;
  texbake_reply_set_error(reply: Pointer, status: number, message: Pointer): number;
  texbake_job_validate(job: Pointer): number;
  texbake_job_run(job: Pointer): number;
  texbake_job_get_output_count(job: Pointer): number;
  texbake_job_get_output_name(job: Pointer, index: number): Pointer;
  texbake_job_get_output_bytes(job: Pointer, index: number): Pointer;
  texbake_job_get_output_size(job: Pointer, index: number): number;
  texbake_job_get_diagnostic_count(job: Pointer): number;
  texbake_job_get_diagnostic_severity(job: Pointer, index: number): number;
  texbake_job_get_diagnostic_text(job: Pointer, index: number, field: number): Pointer;
  texbake_job_get_diagnostic_line(job: Pointer, index: number): number;
  texbake_job_get_error(job: Pointer): Pointer;
  texbake_job_draw(
    job: Pointer,
    text: Pointer,
    length: number,
    pixels: Pointer,
    width: Pointer,
    height: Pointer,
  ): number;
}

/** The callbacks of one job. Each returns false to fail the job. */
export interface NativeCallbacks {
  readInput(name: string, reply: Pointer): boolean;
  reportProgress(stage: string, done: number, total: number): boolean;
}

const PAGE_SIZE = 65536;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export class NativeModule {
  exports!: NativeExports;
  readonly callbacksByJob = new Map<Pointer, NativeCallbacks>();
  /** Views of the whole memory, which are replaced when it grows. */
  #bytes!: Uint8Array<ArrayBuffer>;
  #view!: DataView<ArrayBuffer>;

  static async instantiate(compiled: WebAssembly.Module): Promise<NativeModule> {
    const module = new NativeModule();
    const functions = module.#createImports();
    const imports: Record<string, WebAssembly.ModuleImports> = {};
    for (const { module: namespace, name } of WebAssembly.Module.imports(compiled)) {
      // The remaining imports are system calls, which only the command makes.
      (imports[namespace] ??= {})[name] =
        functions[name] ??
        (() => {
          throw new Error(`texbake.wasm called ${name}, which the API does not provide`);
        });
    }
    const instance = await WebAssembly.instantiate(compiled, imports);
    module.exports = instance.exports as unknown as NativeExports;
    module.#createViews();
    module.exports["__wasm_call_ctors"]();
    return module;
  }

  #createImports(): Record<string, (...parameters: never[]) => number | boolean> {
    return {
      host_read_input: (job: Pointer, name: Pointer, reply: Pointer) =>
        this.callbacksByJob.get(job)!.readInput(this.readString(name), reply),
      host_report_progress: (job: Pointer, stage: Pointer, done: number, total: number) =>
        this.callbacksByJob.get(job)!.reportProgress(this.readString(stage), done, total),
      emscripten_resize_heap: (size: number) => this.#growMemory(size >>> 0),
      environ_sizes_get: (count: Pointer, size: Pointer) => {
        this.#view.setUint32(count, 0);
        this.#view.setUint32(size, 0);
        return 0;
      },
      environ_get: () => 0,
      clock_time_get: (_clock: number, _precision: bigint, nanoseconds: Pointer) => {
        this.#view.setBigUint64(nanoseconds, BigInt(Math.round(performance.now() * 1e6)), true);
        return 0;
      },
      random_get: (bytes: Pointer, size: number) => {
        crypto.getRandomValues(this.viewBytes(bytes, size));
        return 0;
      },
    };
  }

  #growMemory(size: number): boolean {
    const { memory } = this.exports;
    try {
      memory.grow(Math.ceil((size - memory.buffer.byteLength) / PAGE_SIZE));
      this.#createViews();
      return true;
    } catch {
      return false;
    }
  }

  #createViews(): void {
    this.#bytes = new Uint8Array(this.exports.memory.buffer);
    this.#view = new DataView(this.#bytes.buffer);
  }

  /** The view is valid until the memory grows. */
  viewBytes(address: Pointer, size: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.#view.buffer, address, size);
  }

  readBytes(address: Pointer, size: number): Uint8Array<ArrayBuffer> {
    return this.viewBytes(address, size).slice();
  }

  readString(address: Pointer): string {
    return decoder.decode(this.#bytes.subarray(address, this.#bytes.indexOf(0, address)));
  }

  readUint32(address: Pointer): number {
    return this.#view.getUint32(address, true);
  }

  /** Returns `size` bytes, which the caller frees. */
  allocate(size: number): Pointer {
    const address = size < 2 ** 31 ? this.exports.malloc(size) : 0;
    if (!address) throw new RangeError(`texbake.wasm cannot allocate ${size} bytes`);
    return address;
  }

  /** Calls `use` with a temporary zero-terminated copy of `data`. A string is copied as UTF-8. */
  withBytes<Result>(
    data: Uint8Array | string,
    use: (address: Pointer, size: number) => Result,
  ): Result {
    // A UTF-16 code unit takes at most three bytes.
    const capacity = (typeof data === "string" ? 3 : 1) * data.length;
    const address = this.allocate(capacity + 1);
    try {
      let size = data.length;
      if (typeof data !== "string") this.#bytes.set(data, address);
      else size = encoder.encodeInto(data, this.viewBytes(address, capacity)).written;
      this.#bytes[address + size] = 0;
      return use(address, size);
    } finally {
      this.exports.free(address);
    }
  }

  /** The same for a C string, which cannot hold U+0000. */
  withString<Result>(text: string, use: (address: Pointer) => Result): Result {
    if (text.includes("\0")) throw new TypeError(`${JSON.stringify(text)} contains U+0000`);
    return this.withBytes(text, use);
  }
}
