/** The tests use the package as installed in $TEXBAKE_RELEASE, with the types of its source. */
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

export const PACKAGE_DIRECTORY = join(process.env.TEXBAKE_RELEASE!, "node_modules/texbake");
export const PIXEL_FONT = join(import.meta.dirname, "../../fonts/Tiny5-Regular.ttf");

export const api: typeof import("texbake") = await import(
  pathToFileURL(join(PACKAGE_DIRECTORY, "lib/index.js")).href
);

/** Returns the standard output of the package's command. */
export function runCommand(...parameters: string[]): Uint8Array {
  return new Uint8Array(execFileSync(process.env.TEXBAKE!, parameters));
}
