import { execFileSync } from "node:child_process";

import { chromium, type Browser } from "playwright-core";

/** Starts the system's Chromium, with WebGL in software and no background requests. */
export function launchBrowser(): Promise<Browser> {
  return chromium.launch({
    executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: [
      "--disable-background-networking",
      "--disable-quic",
      "--disable-gpu",
      "--host-resolver-rules=MAP * ~NOTFOUND",
    ],
  });
}
