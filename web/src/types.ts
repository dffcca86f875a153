/** The data that the API takes and returns. */

/** An input's contents. A string is encoded as UTF-8. */
export type InputData = Uint8Array | ArrayBuffer | string;

/** What a job asks of its caller. An exception from a callback ends the job, and is rethrown. */
export interface JobHost {
  /** Inputs by the names that the options use. "text" is a directory of "text/de.po". */
  inputs?: Record<string, InputData>;
  /** Supplies an input that was not added, or returns undefined if there is none of that name. */
  readInput?: (name: string) => InputData | undefined;
  /** Called often while a job runs. Returning false cancels the job. */
  onProgress?: (stage: string, done: number, total: number) => boolean | void;
}

export interface Diagnostic {
  severity: "note" | "error";
  /** Stable, such as "missing-glyph". */
  code: string;
  message: string;
  option?: string;
  file?: string;
  /** Counts from 1. */
  line?: number;
  key?: string;
  locale?: string;
}

export interface JobResult {
  /** Each file by the path that the command would write: images, then descriptors, then reports. */
  outputs: Map<string, Uint8Array<ArrayBuffer>>;
  diagnostics: Diagnostic[];
}

/** RGBA8, top row first, with sRGB values premultiplied by alpha. */
export interface TextImage {
  width: number;
  height: number;
  pixels: Uint8Array<ArrayBuffer>;
}

/** A row of the option table. */
export interface OptionDescription {
  name: string;
  group: string;
  /** Such as "flag", "integer", "number", "choice", "color" or "string". */
  type: string;
  scope: "project" | "font" | "job" | "command";
  help: string;
  /** The value's form on the command line, such as "X,Y,BLUR". */
  syntax?: string;
  /** Present if the value names a file. */
  path?: "input" | "output";
  min?: number;
  max?: number;
  choices?: string[];
  /** The options of which one must be set too. */
  needs: string[];
  /** The kinds of job to which it applies, such as "texture" or "atlas". */
  modes: string[];
}

/** The values of texbake_status, in order. */
export const STATUSES = [
  "ok",
  "argument",
  "memory",
  "file",
  "data",
  "text",
  "limit",
  "unsupported",
  "cancelled",
] as const;

export type ErrorStatus = Exclude<(typeof STATUSES)[number], "ok">;

/** A failed call. The last diagnostic says why, and the outputs are the job's reports. */
export class TexbakeError extends Error implements JobResult {
  override readonly name = "TexbakeError";
  readonly status: ErrorStatus;
  readonly outputs: JobResult["outputs"];
  readonly diagnostics: Diagnostic[];

  constructor(message: string, status: ErrorStatus, result: JobResult) {
    super(message);
    this.status = status;
    this.outputs = result.outputs;
    this.diagnostics = result.diagnostics;
  }
}
