/** Splits a CSS paint into the parts that have controls, and joins them again. */
import { colord, extend } from "colord";
import namesPlugin from "colord/plugins/names";
import parseCss from "postcss-value-parser";

extend([namesPlugin]);

export interface ColorStop {
  color: string;
  /** As written, such as "40%", "7px" or "". */
  position: string;
}

export interface Gradient {
  functionName: string;
  /** The direction or shape, such as "135deg", or "". */
  geometry: string;
  stops: ColorStop[];
}

export function isColor(text: string): boolean {
  return colord(text).isValid();
}

export function parseGradient(paint: string): Gradient | undefined {
  const [root] = parseCss(paint).nodes;
  if (root?.type !== "function" || !root.value.endsWith("-gradient")) return undefined;
  const parameters: string[][] = [[]];
  for (const node of root.nodes) {
    if (node.type === "div" && node.value === ",") parameters.push([]);
    else if (node.type !== "space") parameters.at(-1)!.push(parseCss.stringify(node));
  }
  const hasGeometry = !CSS.supports("color", parameters[0]![0] ?? "");
  return {
    functionName: root.value,
    geometry: hasGeometry ? parameters.shift()!.join(" ") : "",
    stops: parameters.map(([color = "", ...rest]) => ({ color, position: rest.join(" ") })),
  };
}

export function formatGradient({ functionName, geometry, stops }: Gradient): string {
  const parameters = [geometry, ...stops.map((stop) => `${stop.color} ${stop.position}`.trim())];
  return `${functionName}(${parameters.filter(Boolean).join(", ")})`;
}

/** Returns each stop's percentage as CSS implies it, or undefined if one has another form. */
export function getStopPercentages(stops: ColorStop[]): number[] | undefined {
  if (!stops.every(({ position }) => /^([\d.]+%)?$/.test(position))) return undefined;
  const given = stops.map(({ position }, index) =>
    position ? parseFloat(position) : index === 0 ? 0 : index === stops.length - 1 ? 100 : NaN,
  );
  return given.map((percentage, index) => {
    if (!Number.isNaN(percentage)) return percentage;
    const before = given.findLastIndex((value, other) => other < index && !Number.isNaN(value));
    const after = given.findIndex((value, other) => other > index && !Number.isNaN(value));
    return (
      given[before]! + ((given[after]! - given[before]!) * (index - before)) / (after - before)
    );
  });
}

export function parseImageName(paint: string): string | undefined {
  const [root] = parseCss(paint).nodes;
  return root?.type === "function" && root.value === "url" ? root.nodes[0]?.value : undefined;
}

export function formatImagePaint(name: string): string {
  return name.includes('"') ? `url('${name}')` : `url("${name}")`;
}
