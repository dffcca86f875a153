/** What build.ts embeds in the page. */
declare const WORKER_SOURCE: string;
declare const WASM_GZIP_BASE64: string;
/** The images that the presets name, by file name. */
declare const PRESET_IMAGES_BASE64: Record<string, string>;

declare module "*.glsl" {
  const source: string;
  export default source;
}
