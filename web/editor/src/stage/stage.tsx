/** Shows an image on a choice of backgrounds, with zoom, overlays and the job's diagnostics. */
import { signal, useSignal } from "@preact/signals";
import { ZoomIn, ZoomOut } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";

import { DiagnosticList, DiagnosticsContext } from "../controls/diagnostics.tsx";
import { CheckboxField, IconButton } from "../controls/fields.tsx";
import { FieldCanvas, ImageCanvas, type Pixels, type Size } from "./canvases.tsx";

export interface StageImage {
  pixels: Pixels;
  /** Present if the image is a distance field. */
  fieldRange?: number;
}

const BACKGROUNDS = ["dark", "light", "checker", "sky"];
const ZOOM_LEVELS = [0.125, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 8, 12, 16, 32];
const WHEEL_DELTA_PER_DOUBLING = 300;
const FIT_MARGIN = 48;
const PAN_STEPS: Record<string, [number, number]> = {
  ArrowLeft: [40, 0],
  ArrowRight: [-40, 0],
  ArrowUp: [0, 40],
  ArrowDown: [0, -40],
};

const background = signal("dark");

export function Toggle({ label, state }: { label: string; state: { value: boolean } }) {
  return (
    <label class="inline">
      <CheckboxField label={label} value={state.value} onChange={(isOn) => (state.value = isOn)} />
      {label}
    </label>
  );
}

/** Returns at most 1, so that the fitted image is never magnified. */
function getFitZoom(image: Size, viewport: Size): number {
  const { width, height } = viewport;
  const zoom = Math.min((width - FIT_MARGIN) / image.width, (height - FIT_MARGIN) / image.height);
  return Math.min(Math.max(zoom, 0.01), 1);
}

export function Stage(props: {
  image?: StageImage;
  /** Whether the image precedes an edit that failed. */
  isStale?: boolean;
  /** SVG elements in the image's coordinates. */
  overlay?: ComponentChildren;
  tools?: ComponentChildren;
}) {
  const { image, isStale, overlay, tools } = props;
  const element = useRef<HTMLDivElement>(null);
  const viewport = useSignal({ width: 1, height: 1 });
  const chosenZoom = useSignal<number>();
  /** The offset of the image's centre from the viewport's, in pixels of the image. */
  const pan = useSignal({ x: 0, y: 0 });
  const usesShader = useSignal(true);
  useLayoutEffect(() => {
    const measureViewport = () => {
      viewport.value = {
        width: element.current!.clientWidth,
        height: element.current!.clientHeight,
      };
    };
    const observer = new ResizeObserver(measureViewport);
    observer.observe(element.current!);
    return () => observer.disconnect();
  }, []);

  const size = image?.pixels ?? { width: 0, height: 0 };
  const zoom = chosenZoom.value ?? getFitZoom(size, viewport.value);
  const [width, height] = [size.width * zoom, size.height * zoom];
  const x = Math.round((viewport.value.width - width) / 2 + pan.value.x * zoom);
  const y = Math.round((viewport.value.height - height) / 2 + pan.value.y * zoom);
  const fieldRange = usesShader.value ? image?.fieldRange : undefined;

  const zoomIn = () => (chosenZoom.value = ZOOM_LEVELS.find((level) => level > zoom) ?? zoom);
  const zoomOut = () => (chosenZoom.value = ZOOM_LEVELS.findLast((level) => level < zoom) ?? zoom);
  function zoomByWheel(event: WheelEvent): void {
    event.preventDefault();
    const scaled = zoom * 2 ** (-event.deltaY / WHEEL_DELTA_PER_DOUBLING);
    chosenZoom.value = Math.min(Math.max(scaled, ZOOM_LEVELS[0]!), ZOOM_LEVELS.at(-1)!);
  }
  function panBy(deltaX: number, deltaY: number): void {
    pan.value = { x: pan.value.x + deltaX / zoom, y: pan.value.y + deltaY / zoom };
  }
  function fitImage(): void {
    chosenZoom.value = undefined;
    pan.value = { x: 0, y: 0 };
  }
  function handleKey({ key }: KeyboardEvent): void {
    const zoomActions: Record<string, () => void> = {
      "+": zoomIn,
      "=": zoomIn,
      "-": zoomOut,
      "0": fitImage,
    };
    if (PAN_STEPS[key]) panBy(...PAN_STEPS[key]);
    else zoomActions[key]?.();
  }

  return (
    <>
      <div class="stage-frame">
        <div
          ref={element}
          class={`stage ${background} ${isStale ? "stale" : ""}`}
          role="group"
          aria-label="Stage"
          tabIndex={0}
          onKeyDown={handleKey}
          onWheel={zoomByWheel}
          onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
          onPointerMove={(event) => event.buttons && panBy(event.movementX, event.movementY)}
        >
          {image && fieldRange !== undefined && (
            <FieldCanvas
              pixels={image.pixels}
              range={fieldRange}
              viewport={viewport.value}
              rectangle={{ x, y, width, height }}
              isBlack={background.value === "light"}
            />
          )}
          {image && (
            <div
              class={zoom > 1 ? "image magnified" : "image"}
              style={{ left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` }}
            >
              {fieldRange === undefined && <ImageCanvas pixels={image.pixels} label="Preview" />}
              <svg viewBox={`0 0 ${size.width} ${size.height}`}>{overlay}</svg>
            </div>
          )}
          {image && <span class="image-size">{`${size.width} × ${size.height}`}</span>}
        </div>
        <DiagnosticList diagnostics={useContext(DiagnosticsContext)} />
      </div>
      <div class="toolbar">
        <span class="inline" role="radiogroup" aria-label="Background">
          {BACKGROUNDS.map((name) => (
            <input
              key={name}
              type="radio"
              name="background"
              class={`background ${name}`}
              title={name}
              aria-label={name}
              checked={background.value === name}
              onChange={() => (background.value = name)}
            />
          ))}
        </span>
        {tools}
        {image?.fieldRange !== undefined && <Toggle label="Shader" state={usesShader} />}
        <span class="inline end">
          <IconButton icon={ZoomOut} label="Zoom out" onClick={zoomOut} />
          <output aria-label="Zoom">{`${Math.round(100 * zoom)}%`}</output>
          <IconButton icon={ZoomIn} label="Zoom in" onClick={zoomIn} />
          <button onClick={fitImage}>Fit</button>
        </span>
      </div>
    </>
  );
}
