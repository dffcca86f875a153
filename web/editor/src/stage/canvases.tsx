/** Canvases that show a job's output. */
import { useLayoutEffect, useRef } from "preact/hooks";

import { alertMessage } from "../model/store.ts";
import { FieldRenderer } from "./field-renderer.ts";

export type Pixels = ImageData | ImageBitmap;

export interface Size {
  width: number;
  height: number;
}

export interface Rectangle extends Size {
  x: number;
  y: number;
}

export function decodePng(bytes: Uint8Array<ArrayBuffer>): Promise<ImageBitmap> {
  return createImageBitmap(new Blob([bytes]), {
    premultiplyAlpha: "none",
    colorSpaceConversion: "none",
  });
}

export function ImageCanvas({ pixels, label }: { pixels: Pixels; label: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const element = Object.assign(canvas.current!, { width: pixels.width, height: pixels.height });
    const context = element.getContext("2d")!;
    if (pixels instanceof ImageData) context.putImageData(pixels, 0, 0);
    else context.drawImage(pixels, 0, 0);
  }, [pixels]);
  return <canvas ref={canvas} role="img" aria-label={label} />;
}

/** It covers only the viewport, so its memory does not grow with the zoom. */
export function FieldCanvas(props: {
  pixels: Pixels;
  range: number;
  viewport: Size;
  rectangle: Rectangle;
  isBlack: boolean;
}) {
  const { pixels, range, viewport, rectangle, isBlack } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  const renderer = useRef<FieldRenderer>(null);
  useLayoutEffect(() => {
    const gl = canvas.current!.getContext("webgl2", {
      antialias: false,
      preserveDrawingBuffer: true,
    });
    if (gl) renderer.current = new FieldRenderer(gl);
    else alertMessage.value = "This browser has no WebGL 2, which a distance field's shader needs.";
    return () => gl?.getExtension("WEBGL_lose_context")?.loseContext();
  }, []);
  useLayoutEffect(() => renderer.current?.uploadField(pixels, range), [pixels, range]);
  useLayoutEffect(() => {
    const { x, y, width, height } = rectangle;
    renderer.current?.drawField(
      [x / viewport.width, y / viewport.height, width / viewport.width, height / viewport.height],
      isBlack ? [0, 0, 0, 1] : [1, 1, 1, 1],
    );
  });
  return (
    <canvas
      ref={canvas}
      class="field"
      role="img"
      aria-label="Distance field"
      width={Math.round(viewport.width * devicePixelRatio)}
      height={Math.round(viewport.height * devicePixelRatio)}
    />
  );
}
