/** Writes a job as a command line for a POSIX shell. */
import { quote } from "shlex";

import { optionTable } from "../jobs/library.ts";
import { parseFont, parseVariations } from "./fonts.ts";
import { formatLayer } from "./layers.ts";
import { formatValue, isObject, toArray, type Options } from "./project.ts";

const MAX_LINE_LENGTH = 80;

function formatFonts(name: string, value: unknown, prefix = ""): string[] {
  return toArray(value).flatMap((item) => {
    const { file, variations, ...members } = parseFont(item);
    const axes = Object.entries(parseVariations(variations)).map((axis) => axis.join("="));
    return [
      `--${name}=${prefix}${file}`,
      ...optionTable.flatMap(({ name: key, type }) => formatOption(key, type, members[key])),
      ...(axes.length > 0 ? [`--variations=${axes.join(",")}`] : []),
    ];
  });
}

function formatOption(name: string, type: string, value: unknown): string[] {
  const entries = isObject(value) ? Object.entries(value) : [];
  switch (type) {
    case "flag":
      return value ? [`--${name}`] : [];
    case "fonts":
      return formatFonts(name, value);
    case "named-fonts":
      return entries.flatMap(([key, fonts]) => formatFonts(name, fonts, `${key}=`));
    case "named-files":
      return entries.map(([key, path]) => `--${name}=${key}=${formatValue(path)}`);
    case "layers":
      return toArray(value).map((layer) => `--${name}=${formatLayer(layer)}`);
    case "strings":
      return toArray(value).map((item) => `--${name}=${formatValue(item)}`);
    default:
      return toArray(value).length > 0 ? [`--${name}=${formatValue(value)}`] : [];
  }
}

/** Quotes only the value of "--name=value", which is easier to read. */
function quoteValue(parameter: string): string {
  return parameter.replace(/(?<==).*/s, (value) => quote(value));
}

/** Continues on a new line where one would exceed MAX_LINE_LENGTH. */
export function formatCommand(options: Options): string {
  const words = optionTable
    .flatMap(({ name, type }) => formatOption(name, type, options[name]))
    .map(quoteValue);
  if (typeof options.text === "string") words.push(`-- ${quote(options.text)}`);
  const lines = ["texbake"];
  for (const word of words) {
    const isFull = lines.at(-1)!.length + word.length >= MAX_LINE_LENGTH;
    lines.push(isFull ? `  ${word}` : `${lines.pop()} ${word}`);
  }
  return lines.join(" \\\n");
}
