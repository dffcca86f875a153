/** The items of the "layer" option. */
import parseCss from "postcss-value-parser";

import { formatValue, isObject, type Options } from "./project.ts";

export interface LayerKind {
  /** Its keys besides "paint" and "opacity". */
  keys: string[];
  /** The values of a new layer, which make it visible. */
  initial: Options;
}

export const LAYER_KINDS = new Map<string, LayerKind>(
  Object.entries({
    shadow: { keys: ["offset", "blur", "spread"], initial: { offset: [0, 6], blur: 8 } },
    extrude: { keys: ["offset", "spread"], initial: { offset: [4, 6], paint: "#3a2a66" } },
    outline: { keys: ["width", "join"], initial: { width: 8, paint: "white" } },
    fill: { keys: [], initial: { paint: "linear-gradient(#ffffff, #6cb6ff)" } },
    "inner-shadow": { keys: ["offset", "blur", "spread"], initial: { offset: [0, 3], blur: 4 } },
    "inner-outline": { keys: ["width"], initial: { width: 1, paint: "white" } },
    bevel: { keys: ["width", "blur", "angle", "shade"], initial: { width: 3 } },
  }),
);

/** Reads a layer as an object, from either an object or "KIND key=value ...". */
export function parseLayer(value: unknown): Options {
  if (isObject(value)) return value;
  const words = [""];
  for (const node of parseCss(formatValue(value).trim()).nodes) {
    if (node.type === "space") words.push("");
    else words.push(words.pop() + parseCss.stringify(node));
  }
  const [kind, ...pairs] = words;
  return { kind, ...Object.fromEntries(pairs.map((pair) => pair.split(/=(.*)/s, 2))) };
}

/** Returns a layer as --layer takes it. */
export function formatLayer(value: unknown): string {
  if (!isObject(value)) return formatValue(value);
  const { kind, ...members } = value;
  const pairs = Object.entries(members).map(([key, member]) => `${key}=${formatValue(member)}`);
  return [formatValue(kind), ...pairs].join(" ");
}

/** Returns the index at which a new layer is visible: outer kinds go behind those of their kind. */
export function getInsertionIndex(layers: unknown[], kind: string): number {
  const kindNames = [...LAYER_KINDS.keys()];
  const rank = kindNames.indexOf(kind);
  const isOuter = rank < kindNames.indexOf("fill");
  const index = layers.findIndex((layer) => {
    const otherRank = kindNames.indexOf(formatValue(parseLayer(layer).kind));
    return isOuter ? otherRank >= rank : otherRank > rank;
  });
  return index < 0 ? layers.length : index;
}
