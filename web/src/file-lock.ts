/** The system's flock(), through node:ffi, so that this command and a native one exclude each other. */
import { constants } from "node:os";

/** The values of `enum lock_result` in native/system.c. */
const LOCK_ACQUIRED = 0;
const LOCK_BUSY = 1;
const LOCK_UNSUPPORTED = 2;

type LockFunction = (descriptor: number, operation: number) => number;

function loadLockFunction(): LockFunction {
  // The only warning would be that node:ffi is experimental, on the command's standard error.
  process.removeAllListeners("warning");
  const ffi = process.getBuiltinModule("node:ffi");
  if (!ffi || process.platform === "win32") return () => LOCK_UNSUPPORTED;

  const library = new ffi.DynamicLibrary(null);
  const flock = library.getFunction("flock", { arguments: ["int32", "int32"], return: "int32" });
  const errnoSymbol = process.platform === "linux" ? "__errno_location" : "__error";
  const errnoAddress = library.getFunction(errnoSymbol, { return: "pointer" })();
  return (descriptor, operation) => {
    if (flock(descriptor, operation) === 0) return LOCK_ACQUIRED;
    return ffi.getInt32(errnoAddress) === constants.errno.EWOULDBLOCK
      ? LOCK_BUSY
      : LOCK_UNSUPPORTED;
  };
}

let lockFunction: LockFunction | undefined;

/** `descriptor` is Node's, and `operation` has flock()'s flags. */
export function lockFile(descriptor: number, operation: number): number {
  lockFunction ??= loadLockFunction();
  return lockFunction(descriptor, operation);
}
