/** Basic form controls. */
import { useSignal, useSignalEffect } from "@preact/signals";
import { colord } from "colord";
import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";

import { isColor } from "../model/paint.ts";
import { restoreCount } from "../model/store.ts";

export interface FieldProps<Value> {
  label: string;
  value: Value;
  onChange(value: Value): void;
}

export function IconButton(props: {
  icon: LucideIcon;
  label: string;
  onClick(): void;
  isDisabled?: boolean;
}) {
  const { icon: Icon, label, onClick, isDisabled } = props;
  // Unlike `disabled`, aria-disabled keeps the keyboard focus on the button.
  return (
    <button
      class="icon"
      title={label}
      aria-label={label}
      aria-disabled={isDisabled}
      onClick={() => isDisabled || onClick()}
    >
      <Icon size={15} />
    </button>
  );
}

export function Row(props: { label: string; help?: string; children: ComponentChildren }) {
  return (
    <div class="row" title={props.help}>
      <span class="row-label">{props.label}</span>
      {props.children}
    </div>
  );
}

/** Shows the text as typed until it loses the focus, and reports only text that is valid. */
export function TextField(
  props: FieldProps<string> & {
    placeholder?: string;
    isNarrow?: boolean;
    isValid?(text: string): boolean;
  },
) {
  const { label, value, onChange, placeholder, isNarrow, isValid = () => true } = props;
  const draft = useSignal<string>();
  useSignalEffect(() => {
    void restoreCount.value;
    draft.value = undefined;
  });
  return (
    <input
      type="text"
      class={isNarrow ? "narrow" : undefined}
      aria-label={label}
      aria-invalid={draft.value !== undefined && !isValid(draft.value)}
      placeholder={placeholder}
      spellcheck={false}
      value={draft.value ?? value}
      onInput={({ currentTarget: { value: text } }) => {
        if (isValid(text)) onChange(text);
        draft.value = text;
      }}
      onBlur={() => (draft.value = undefined)}
    />
  );
}

export interface SliderRange {
  min: number;
  max: number;
  step: number;
  /** The slider's position while the value is unset. */
  initial?: number;
}

/** The text field also takes values outside the slider's range. Undefined is an empty field. */
export function NumberField(props: FieldProps<number | undefined> & { range?: SliderRange }) {
  const { label, value, onChange, range } = props;
  return (
    <>
      {range && (
        <input
          type="range"
          aria-label={label}
          min={range.min}
          max={range.max}
          step={range.step}
          value={value ?? range.initial ?? 0}
          onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
        />
      )}
      <TextField
        label={label}
        isNarrow={range !== undefined}
        placeholder={String(range?.initial ?? "")}
        value={String(value ?? "")}
        isValid={(text) => Number.isFinite(Number(text))}
        onChange={(text) => onChange(text.trim() ? Number(text) : undefined)}
      />
    </>
  );
}

/** With `emptyLabel`, the first choice is "". A value that is not a choice is listed too. */
export function SelectField(
  props: FieldProps<string> & { choices: string[]; emptyLabel?: string },
) {
  const { label, value, onChange, choices, emptyLabel } = props;
  return (
    <select
      aria-label={label}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
    >
      {emptyLabel && <option value="">{emptyLabel}</option>}
      {[...new Set([...choices, value])].filter(Boolean).map((choice) => (
        <option key={choice} value={choice}>
          {choice}
        </option>
      ))}
    </select>
  );
}

export function CheckboxField({ label, value, onChange }: FieldProps<boolean>) {
  return (
    <input
      type="checkbox"
      aria-label={label}
      checked={value}
      onChange={(event) => onChange(event.currentTarget.checked)}
    />
  );
}

/** A colour picker, the CSS text and the alpha as a percentage. */
export function ColorField(props: FieldProps<string> & { isValid?(text: string): boolean }) {
  const { label, value, onChange, isValid } = props;
  const color = colord(value);
  return (
    <>
      <input
        type="color"
        class={value ? undefined : "unset"}
        aria-label={`${label} picker`}
        value={color.alpha(1).toHex()}
        onInput={(event) =>
          onChange(colord(event.currentTarget.value).alpha(color.alpha()).toHex())
        }
      />
      <TextField {...{ label, value, onChange, isValid }} placeholder="default" />
      {isColor(value) && (
        <TextField
          label={`${label} alpha`}
          isNarrow
          value={`${Math.round(100 * color.alpha())}%`}
          isValid={(text) => /^(100|\d\d?)%?$/.test(text)}
          onChange={(text) => onChange(color.alpha(parseInt(text) / 100).toHex())}
        />
      )}
    </>
  );
}
