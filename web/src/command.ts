#!/usr/bin/env node
/** Runs the native command's main() on Node's file system. */
import { fstatSync } from "node:fs";
import { isatty } from "node:tty";

import { lockFile } from "./file-lock.ts";
import runMain from "./texbake.js";

function ignoreSignal(): void {}

await runMain({
  lockFile,
  // A listener cannot run while main() does, so a signal that arrives while it is held is dropped.
  holdInterrupts: (isHeld) => {
    for (const signal of ["SIGHUP", "SIGINT", "SIGTERM"]) {
      if (isHeld) process.on(signal, ignoreSignal);
      else process.off(signal, ignoreSignal);
    }
  },
  preRun: ({ FS }) => {
    // Emscripten takes each standard stream for a terminal, and each opened file for a seekable one.
    const { createStream } = FS;
    FS.createStream = (stream, descriptor) => {
      stream.tty = isatty(stream.nfd);
      stream.seekable &&= fstatSync(stream.nfd).isFile() || fstatSync(stream.nfd).isDirectory();
      return createStream(stream, descriptor);
    };
  },
});
