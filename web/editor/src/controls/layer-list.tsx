/** The layer stack, with the front layer at the top. */
import { useSignal } from "@preact/signals";

import { getInsertionIndex, LAYER_KINDS, parseLayer } from "../model/layers.ts";
import { parseImageName } from "../model/paint.ts";
import { formatValue, mergeChanges, moveItem, toArray, type Options } from "../model/project.ts";
import { getOption, setOption } from "../model/store.ts";
import { OptionErrors } from "./diagnostics.tsx";
import { ColorField, NumberField, Row, SelectField, type SliderRange } from "./fields.tsx";
import { ItemButtons } from "./item-buttons.tsx";
import { Section } from "./option-controls.tsx";
import { PaintField } from "./paint-field.tsx";

const SLIDER_RANGES: Record<string, SliderRange> = {
  width: { min: 0, max: 24, step: 0.5, initial: 2 },
  offset: { min: -24, max: 24, step: 1, initial: 0 },
  blur: { min: 0, max: 48, step: 0.5, initial: 0 },
  spread: { min: 0, max: 24, step: 0.5, initial: 0 },
  angle: { min: 0, max: 360, step: 1, initial: 315 },
  opacity: { min: 0, max: 1, step: 0.01, initial: 1 },
};

/** Reads a number that may have a unit, such as "3px" or "50%". */
function parseNumber(text = ""): number | undefined {
  return text ? parseFloat(text) / (text.endsWith("%") ? 100 : 1) : undefined;
}

function LayerKeyControl(props: { name: string; layer: Options; onChange(value: unknown): void }) {
  const { name, layer, onChange } = props;
  const text = formatValue(layer[name]);
  const textProps = {
    label: name,
    value: text,
    onChange: (value: string) => onChange(value || undefined),
  };
  const range = SLIDER_RANGES[name];
  if (name === "paint") return <PaintField {...textProps} />;
  if (name === "offset") {
    const offset = [0, 1].map((axis) => parseNumber(text.split(",")[axis]) ?? 0);
    return (
      <>
        {["offset x", "offset y"].map((label, axis) => (
          <Row key={label} label={label}>
            <NumberField
              label={label}
              range={range}
              value={offset[axis]}
              onChange={(value) => onChange(offset.with(axis, value ?? 0))}
            />
          </Row>
        ))}
      </>
    );
  }
  return (
    <Row label={name}>
      {name === "join" && (
        <SelectField {...textProps} choices={["round", "miter", "bevel"]} emptyLabel="default" />
      )}
      {name === "shade" && <ColorField {...textProps} />}
      {range && (
        <NumberField label={name} range={range} value={parseNumber(text)} onChange={onChange} />
      )}
    </Row>
  );
}

function Swatch({ layer }: { layer: Options }) {
  const paint =
    formatValue(layer.paint) ||
    (layer.kind === "fill" || layer.kind === "bevel" ? "white" : "black");
  return <span class="swatch" style={{ background: parseImageName(paint) ? "gray" : paint }} />;
}

export function LayerList() {
  const items = toArray(getOption("layer"));
  const expandedIndex = useSignal(items.findIndex((item) => parseLayer(item).kind === "fill"));

  function setItems(changed: unknown[], changedIndex: number, mergeKey?: string): void {
    setOption("layer", changed.length > 0 ? changed : undefined, mergeKey);
    expandedIndex.value = changedIndex;
  }

  function addLayer(kind: string): void {
    const index = getInsertionIndex(items, kind);
    setItems(items.toSpliced(index, 0, { kind, ...LAYER_KINDS.get(kind)!.initial }), index);
  }

  function renderLayer(item: unknown, index: number) {
    const layer = parseLayer(item);
    const kind = formatValue(layer.kind);
    const isExpanded = index === expandedIndex.value;
    const setKey = (name: string, value: unknown) =>
      setItems(
        items.with(index, mergeChanges(layer, { [name]: value })),
        index,
        `layer ${index} ${name}`,
      );
    return (
      <li key={index} class={isExpanded ? "card selected" : "card"}>
        <div class="card-header">
          <button
            class="card-title"
            aria-expanded={isExpanded}
            onClick={() => (expandedIndex.value = isExpanded ? -1 : index)}
          >
            <Swatch layer={layer} />
            {kind}
          </button>
          <ItemButtons
            label={kind}
            index={items.length - 1 - index}
            itemCount={items.length}
            onMove={(offset) =>
              setItems(moveItem(items, index, index - offset), isExpanded ? index - offset : -1)
            }
            onRemove={() => setItems(items.toSpliced(index, 1), -1)}
          />
        </div>
        {isExpanded &&
          ["paint", ...(LAYER_KINDS.get(kind)?.keys ?? []), "opacity"].map((name) => (
            <LayerKeyControl
              key={name}
              name={name}
              layer={layer}
              onChange={(value) => setKey(name, value)}
            />
          ))}
        {isExpanded && <OptionErrors name="layer" />}
      </li>
    );
  }

  return (
    <Section title="Layers" isOpen>
      <SelectField
        label="Add a layer"
        emptyLabel="Add a layer…"
        choices={[...LAYER_KINDS.keys()]}
        value=""
        onChange={addLayer}
      />

      <ul aria-label="Layers">{items.map(renderLayer).toReversed()}</ul>
      {!items[expandedIndex.value] && <OptionErrors name="layer" />}
    </Section>
  );
}
