/** Controls that are generated from the option table. */
import { computed } from "@preact/signals";
import { Plus, RotateCcw, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useContext, useRef } from "preact/hooks";
import type { OptionDescription } from "texbake";

import { optionTable } from "../jobs/library.ts";
import { parseFont } from "../model/fonts.ts";
import { formatValue, isObject, mergeChanges, toArray } from "../model/project.ts";
import { files, getOption, job, mode, resetOption, setOption } from "../model/store.ts";
import { DiagnosticsContext, OptionErrors } from "./diagnostics.tsx";
import { CheckboxField, ColorField, IconButton, NumberField, Row } from "./fields.tsx";
import { SelectField, TextField, type FieldProps, type SliderRange } from "./fields.tsx";

type ControlProps = FieldProps<unknown> & { option: OptionDescription };

/** The useful part of some options' ranges, which are too wide for a slider. */
const SLIDER_LIMITS: Record<string, Partial<SliderRange>> = {
  size: { min: 4, max: 256, step: 1, initial: 16 },
  "letter-spacing": { min: -10, max: 40, step: 0.5 },
  outline: { max: 24, step: 0.5 },
  range: { max: 32, step: 1, initial: 4 },
  gamma: { max: 3, step: 0.05, initial: 1 },
};

/** A string, so that it notifies its subscribers only when a key is added or removed. */
const jobKeyList = computed(() => `,${Object.keys(job.value)},`);
const isSetByJob = (name: string) => jobKeyList.value.includes(`,${name},`);

function getSliderRange({ name, min = 0, max = 0 }: OptionDescription): SliderRange | undefined {
  return SLIDER_LIMITS[name] && { min, max, step: 1, ...SLIDER_LIMITS[name] };
}

function FileField(props: FieldProps<string> & { emptyLabel?: string }) {
  return <SelectField {...props} choices={[...files.value.keys()]} />;
}

/** A repeatable option: one field for each item, and an empty one for the next. */
function StringsControl({ option, label, value, onChange }: ControlProps) {
  const items = toArray(value).map(formatValue);
  const Field = option.path ? FileField : TextField;
  const setItem = (index: number, text: string) => {
    const changed = text ? items.toSpliced(index, 1, text) : items.toSpliced(index, 1);
    onChange(changed.length > 0 ? changed : undefined);
  };
  return (
    <div class="stack">
      {[...items, ""].map((item, index) => (
        <Field
          key={index}
          label={index ? `${label} ${index + 1}` : label}
          emptyLabel={item ? "remove" : "add a file"}
          placeholder={option.syntax}
          value={item}
          onChange={(text) => setItem(index, text)}
        />
      ))}
    </div>
  );
}

/** An object from names to files, such as "icon" and "locale-font". */
function NamedFilesControl({ label, value, onChange }: ControlProps) {
  const object = isObject(value) ? value : {};
  const entries = Object.entries(object);
  const setEntries = (changed: [string, unknown][]) =>
    onChange(changed.length > 0 ? Object.fromEntries(changed) : undefined);
  return (
    <div class="stack">
      {entries.map(([name, item], index) => (
        <div class="inline" key={index}>
          <TextField
            label={`${label} name`}
            isNarrow
            value={name}
            isValid={(text) => text === name || !Object.hasOwn(object, text)}
            onChange={(text) => setEntries(entries.with(index, [text, item]))}
          />
          <FileField
            label={`${label} file`}
            value={formatValue(toArray(item).map((font) => parseFont(font).file))}
            onChange={(file) => setEntries(entries.with(index, [name, file]))}
          />
          <IconButton
            icon={X}
            label={`Remove ${name}`}
            onClick={() => setEntries(entries.toSpliced(index, 1))}
          />
        </div>
      ))}
      <IconButton
        icon={Plus}
        label={`Add ${label}`}
        isDisabled={files.value.size === 0 || "" in object}
        onClick={() => onChange(mergeChanges(object, { "": [...files.value.keys()].at(-1) }))}
      />
    </div>
  );
}

function ValueControl(props: ControlProps) {
  const { option, label, value, onChange } = props;
  const textProps = {
    label,
    value: formatValue(value),
    onChange: (text: string) => onChange(text || undefined),
  };
  switch (option.type) {
    case "flag":
      return (
        <CheckboxField
          label={label}
          value={value === true}
          onChange={(isOn) => onChange(isOn || undefined)}
        />
      );
    case "integer":
    case "number":
      return (
        <NumberField
          {...props}
          value={value as number | undefined}
          range={getSliderRange(option)}
        />
      );
    case "choice":
      return <SelectField {...textProps} choices={option.choices!} emptyLabel="default" />;
    case "color":
      return <ColorField {...textProps} />;
    case "strings":
      return <StringsControl {...props} />;
    case "named-files":
    case "named-fonts":
      return <NamedFilesControl {...props} />;
    default:
      if (option.path === "input") return <FileField {...textProps} emptyLabel="none" />;
      return <TextField {...textProps} placeholder={option.syntax} />;
  }
}

function OptionControl({ option }: { option: OptionDescription }) {
  const { name, help, min, max, type } = option;
  const isContinuous = type !== "flag" && type !== "choice";
  return (
    <div role="group" aria-label={`${name} option`} aria-description={help}>
      <Row label={name} help={min === undefined ? help : `${help} From ${min} to ${max}.`}>
        <div class="inline">
          <ValueControl
            option={option}
            label={name}
            value={getOption(name)}
            onChange={(value) => setOption(name, value, isContinuous ? name : undefined)}
          />
        </div>
        {isSetByJob(name) ? (
          <IconButton icon={RotateCcw} label={`Reset ${name}`} onClick={() => resetOption(name)} />
        ) : (
          <span class="icon" />
        )}
      </Row>
      <OptionErrors name={name} />
    </div>
  );
}

export function Section(props: { title: string; isOpen?: boolean; children: ComponentChildren }) {
  return (
    <details class="section" open={props.isOpen}>
      <summary>{props.title}</summary>
      {props.children}
    </details>
  );
}

/** An option is shown if the job sets it, or if it applies to the job's mode and other options. */
function isShown({ name, scope, type, modes, needs }: OptionDescription): boolean {
  if (scope !== "project" || type === "fonts" || type === "layers") return false;
  const hasNeededOption = needs.length === 0 || needs.some((need) => getOption(need));
  const changesMode = name === "atlas" && mode.value === "labels";
  return isSetByJob(name) || changesMode || (modes.includes(mode.value) && hasNeededOption);
}

/** The options of one group of the table. It opens if one of them has a diagnostic. */
export function OptionGroup({ group, isOpen }: { group: string; isOpen?: boolean }) {
  const diagnostics = useContext(DiagnosticsContext);
  const options = optionTable.filter((option) => option.group === group && isShown(option));
  const hasDiagnostic = options.some(({ name }) =>
    diagnostics.some(({ option }) => option === name),
  );
  // It stays open, so that correcting a value does not hide its field.
  const wasOpened = useRef(isOpen);
  wasOpened.current ||= hasDiagnostic;
  return (
    <Section title={group} isOpen={wasOpened.current}>
      {options.map((option) => (
        <OptionControl key={option.name} option={option} />
      ))}
    </Section>
  );
}
