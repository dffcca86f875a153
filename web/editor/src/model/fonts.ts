/** The items of the "font" option, and the output of an "info" job. */
import { formatValue, isObject, type Options } from "./project.ts";

export interface Font extends Options {
  file: string;
}

export interface FontAxis {
  tag: string;
  value: number;
  min: number;
  max: number;
}

export function parseFont(value: unknown): Font {
  return isObject(value)
    ? { ...value, file: formatValue(value.file) }
    : { file: formatValue(value) };
}

/** Reads "variations" as an object, from either an object or "wght=700,wdth=90". */
export function parseVariations(value: unknown): Options {
  if (isObject(value)) return value;
  const matches = formatValue(value).matchAll(/([^,=\s]+)=([^,]+)/g);
  return Object.fromEntries(matches.map(([, tag, number]) => [tag, Number(number)]));
}

/** Returns the variable axes of each font, from JSON that follows docs/info.schema.json. */
export function parseAxes(info: string): FontAxis[][] {
  const { fonts }: { fonts: { axes: FontAxis[] }[] } = JSON.parse(info);
  return fonts.map(({ axes }) => axes);
}
