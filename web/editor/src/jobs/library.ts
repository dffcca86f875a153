/** Compiles the embedded WebAssembly module once, for every worker. */
import { loadTexbake, type OptionDescription } from "texbake";

/** Both are set by loadLibrary(). */
export let compiledModule: WebAssembly.Module;
export let optionTable: OptionDescription[];

export function decodeBase64(base64: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.fromBase64(base64);
}

export async function loadLibrary(): Promise<void> {
  const compressed = new Blob([decodeBase64(WASM_GZIP_BASE64)]).stream();
  const response = new Response(compressed.pipeThrough(new DecompressionStream("gzip")));
  compiledModule = await WebAssembly.compile(await response.arrayBuffer());
  optionTable = (await loadTexbake(compiledModule)).describeOptions();
}
