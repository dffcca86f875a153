// usage: node draw.js FONT SIZE FIRST_CODE_POINT COUNT [OUTPUT]
// Draws consecutive characters with Skia, each in a cell of two ems with its origin at (0.5, 1.5)
// ems. Writes the cells to OUTPUT as straight RGBA, and prints the CPU seconds that drawing took.
import { writeFileSync } from "node:fs";
import { GlobalFonts, createCanvas } from "@napi-rs/canvas";

const [fontPath, ...rest] = process.argv.slice(2);
const [size, firstCodePoint, count] = rest.map(Number);
const outputPath = rest[3];

const start = process.cpuUsage();
if (!GlobalFonts.registerFromPath(fontPath, "Tested")) throw Error(`cannot load ${fontPath}`);
const context = createCanvas(2 * size, 2 * size).getContext("2d");
context.font = `${size}px Tested`;
context.fillStyle = "white";
const cells = [];
for (let index = 0; index < count; index++) {
  if (outputPath) context.clearRect(0, 0, 2 * size, 2 * size);
  context.fillText(String.fromCodePoint(firstCodePoint + index), size / 2, 1.5 * size);
  if (outputPath) cells.push(Buffer.from(context.getImageData(0, 0, 2 * size, 2 * size).data));
}
context.getImageData(0, 0, 1, 1); // Drawing is deferred until pixels are read.
const { user, system } = process.cpuUsage(start);
if (outputPath) writeFileSync(outputPath, Buffer.concat(cells));
console.log((user + system) / 1e6);
