/** Draws one text in the selected job's look. */
import { signal } from "@preact/signals";
import { useRef } from "preact/hooks";

import { FontList } from "../controls/font-list.tsx";
import { LayerList } from "../controls/layer-list.tsx";
import { OptionGroup } from "../controls/option-controls.tsx";
import { optionTable } from "../jobs/library.ts";
import type { RunRequest } from "../jobs/protocol.ts";
import { createRequest, readTextOutput } from "../jobs/requests.ts";
import { useLiveTask, type RunJob } from "../jobs/use-live-task.ts";
import { filterKeys, formatValue } from "../model/project.ts";
import { effectiveOptions, job, mode, setOption } from "../model/store.ts";
import type { Rectangle, Size } from "../stage/canvases.tsx";
import { Stage, Toggle } from "../stage/stage.tsx";
import { PresetStrip } from "./preset-strip.tsx";
import { Workspace } from "./workspace.tsx";

interface Metrics extends Size {
  box: Rectangle;
  lines: { baseline: number }[];
}

const DEFAULT_FIELD_RANGE = 4;

/** Raw pixels need no encoding or decoding. The removed options affect only the files. */
const PREVIEW_OVERRIDES = {
  output: "preview.rgba",
  metrics: "metrics.json",
  ...Object.fromEntries(["alpha", "channels", "mipmaps", "scale", "report"].map((name) => [name])),
};

/** The text of an atlas or a table's job. It is not part of the project. */
const sampleText = signal("Sample 123");
const showsBox = signal(false);
const showsBaseline = signal(false);

function createPreviewRequest(): RunRequest {
  const request = createRequest(PREVIEW_OVERRIDES);
  const defaults = { ...request.defaults, alpha: "straight" };
  if (mode.value === "texture") return { ...request, defaults };
  // As defaults, the job's options apply only where a texture has a use for them.
  const textureDefaults = filterKeys({ ...defaults, ...request.job }, (name) =>
    optionTable.some((option) => option.name === name && option.modes.includes("texture")),
  );
  return {
    ...request,
    job: { text: sampleText.value, ...PREVIEW_OVERRIDES },
    defaults: textureDefaults,
  };
}

async function renderPreview(request: RunRequest, runJob: RunJob) {
  const result = await runJob(request);
  const { diagnostics, outputs, hasFailed } = result;
  if (hasFailed) return { diagnostics };
  const metrics: Metrics = JSON.parse(readTextOutput(result, PREVIEW_OVERRIDES.metrics));
  const bytes = new Uint8ClampedArray(outputs.get(PREVIEW_OVERRIDES.output)!.buffer);
  const { type, range } = { ...request.defaults, ...request.job };
  const fieldRange = type && type !== "coverage" ? Number(range ?? DEFAULT_FIELD_RANGE) : undefined;
  const pixels = new ImageData(bytes, metrics.width, metrics.height);
  return { diagnostics, image: { pixels, fieldRange, metrics } };
}

function MetricsOverlay({ metrics }: { metrics: Metrics }) {
  return (
    <>
      {showsBox.value && <rect class="box" {...metrics.box} />}
      {showsBaseline.value &&
        metrics.lines.map(({ baseline }, index) => (
          <line key={index} class="baseline" x2={metrics.width} y1={baseline} y2={baseline} />
        ))}
    </>
  );
}

function TextEditor() {
  const isSample = mode.value !== "texture";
  const textFile = isSample ? "" : formatValue(effectiveOptions.value["text-file"]);
  return (
    <textarea
      aria-label={isSample ? "Sample text" : "Text"}
      placeholder={textFile ? `The text is in ${textFile}` : "Type in any script"}
      disabled={textFile !== "" && !job.value.text}
      dir="auto"
      spellcheck={false}
      value={isSample ? sampleText.value : formatValue(job.value.text)}
      onInput={({ currentTarget: { value } }) =>
        isSample
          ? (sampleText.value = value)
          : setOption("text", textFile && !value ? undefined : value, "text")
      }
    />
  );
}

export function LookView() {
  const task = useLiveTask(createPreviewRequest, renderPreview);
  const { diagnostics = [], image: newImage } = task.result.value ?? {};
  const lastImage = useRef(newImage);
  const image = (lastImage.current = newImage ?? lastImage.current);
  return (
    <Workspace
      task={task}
      diagnostics={diagnostics}
      left={<LayerList />}
      right={
        <>
          <FontList />
          <OptionGroup group="Text" isOpen />
          <OptionGroup group="Layout" isOpen />
          <OptionGroup group="Look" isOpen />
        </>
      }
    >
      <TextEditor />

      <Stage
        image={image}
        isStale={!newImage}
        overlay={image && <MetricsOverlay metrics={image.metrics} />}
        tools={
          <>
            <Toggle label="Box" state={showsBox} />
            <Toggle label="Baseline" state={showsBaseline} />
          </>
        }
      />
      <PresetStrip />
    </Workspace>
  );
}
