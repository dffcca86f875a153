/** The part of Emscripten's generated texbake.js that command.ts uses. */
interface Stream {
  /** Node's file descriptor. */
  nfd: number;
  tty: boolean;
  seekable: boolean;
}

interface EmscriptenModule {
  FS: { createStream: (stream: Stream, descriptor?: number) => Stream };
}

/** Runs main() with the process's arguments, and sets the process's exit code. */
export default function runMain(settings: {
  lockFile: (descriptor: number, operation: number) => number;
  holdInterrupts: (isHeld: number) => void;
  preRun: (module: EmscriptenModule) => void;
}): Promise<EmscriptenModule>;
