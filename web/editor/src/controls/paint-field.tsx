/** Edits a paint: a colour, a gradient with its stops, or an image. */
import { colord } from "colord";
import { X } from "lucide-preact";

import { IMAGE_PATTERN } from "../model/import-files.ts";
import { formatGradient, formatImagePaint, getStopPercentages, isColor } from "../model/paint.ts";
import { parseGradient, parseImageName, type ColorStop, type Gradient } from "../model/paint.ts";
import { files } from "../model/store.ts";
import { ColorField, IconButton, Row, SelectField, TextField, type FieldProps } from "./fields.tsx";

const GRADIENT_FUNCTIONS = ["linear-gradient", "radial-gradient", "repeating-linear-gradient"];

/** Each stop is a slider's thumb, on a bar that shows the gradient. */
function StopBar({ value: stops, onChange }: Omit<FieldProps<ColorStop[]>, "label">) {
  const percentages = getStopPercentages(stops);
  const backgroundImage = formatGradient({
    functionName: "linear-gradient",
    geometry: "90deg",
    stops,
  });
  const moveStop = (index: number, slider: HTMLInputElement) => {
    const [min = 0, max = 100] = [percentages![index - 1], percentages![index + 1]];
    slider.valueAsNumber = Math.min(Math.max(slider.valueAsNumber, min), max);
    const moved = percentages!.with(index, slider.valueAsNumber);
    onChange(
      stops.map(({ color }, other) => ({ color, position: `${+moved[other]!.toFixed(1)}%` })),
    );
  };
  return (
    <div class="stop-bar" style={{ backgroundImage }}>
      {percentages?.map((percentage, index) => (
        <input
          key={index}
          type="range"
          aria-label={`stop ${index + 1} position`}
          style={{ "--stop-color": stops[index]!.color }}
          value={percentage}
          onInput={(event) => moveStop(index, event.currentTarget)}
        />
      ))}
    </div>
  );
}

function GradientField({ value, onChange }: Omit<FieldProps<Gradient>, "label">) {
  const { stops } = value;
  const setStops = (changed: ColorStop[]) => onChange({ ...value, stops: changed });
  const addStop = () =>
    setStops(stops.toSpliced(-1, 0, { color: stops.at(-1)?.color ?? "white", position: "" }));
  return (
    <>
      <Row label="direction" help="As in CSS, such as 135deg, to right or at 50% 100%.">
        <TextField
          label="direction"
          placeholder={value.functionName.includes("linear") ? "180deg" : "at 50% 50%"}
          value={value.geometry}
          isValid={(text) => /^[\w\s%.+-]*$/.test(text)}
          onChange={(geometry) => onChange({ ...value, geometry })}
        />
      </Row>
      <StopBar value={stops} onChange={setStops} />
      <div class="row stop-headings" aria-hidden>
        <span>colour</span>
        <span>alpha</span>
        <span>position</span>
      </div>
      {stops.map((stop, index) => (
        <div class="row" key={index}>
          <ColorField
            label={`stop ${index + 1}`}
            value={stop.color}
            isValid={isColor}
            onChange={(color) => setStops(stops.with(index, { ...stop, color }))}
          />
          <TextField
            label={`stop ${index + 1} position`}
            isNarrow
            placeholder="auto"
            value={stop.position}
            isValid={(text) => /^(-?[\d.]+(%|px)? ?){0,2}$/.test(text)}
            onChange={(position) => setStops(stops.with(index, { ...stop, position }))}
          />
          <IconButton
            icon={X}
            label={`Remove stop ${index + 1}`}
            isDisabled={stops.length <= 2}
            onClick={() => setStops(stops.toSpliced(index, 1))}
          />
        </div>
      ))}
      <button class="link" onClick={addStop}>
        Add a stop
      </button>
    </>
  );
}

export function PaintField({ label, value, onChange }: FieldProps<string>) {
  const gradient = parseGradient(value);
  const imageName = parseImageName(value);
  const imageNames = [...files.value.keys()].filter((name) => IMAGE_PATTERN.test(name));
  const color = gradient?.stops[0]?.color ?? (isColor(value) ? value : "white");

  function convertPaint(type: string): string {
    if (type === "colour") return color;
    if (type === "image") return formatImagePaint(imageNames.at(-1)!);
    const stops = gradient?.stops ?? [
      { color, position: "" },
      { color: colord(color).darken(0.3).toHex(), position: "" },
    ];
    return formatGradient({ functionName: type, geometry: "", stops });
  }

  return (
    <>
      <Row label={label} help="Drop a PNG on the page to paint with an image.">
        <SelectField
          label={`${label} type`}
          choices={["colour", ...GRADIENT_FUNCTIONS, ...(imageNames.length > 0 ? ["image"] : [])]}
          value={gradient?.functionName ?? (imageName ? "image" : "colour")}
          onChange={(type) => onChange(convertPaint(type))}
        />
      </Row>
      {gradient ? (
        <GradientField value={gradient} onChange={(changed) => onChange(formatGradient(changed))} />
      ) : imageName ? (
        <Row label="image">
          <SelectField
            label="image"
            choices={imageNames}
            value={imageName}
            onChange={(name) => onChange(formatImagePaint(name))}
          />
        </Row>
      ) : (
        <Row label="colour">
          <ColorField label={label} value={value} onChange={onChange} />
        </Row>
      )}
    </>
  );
}
