// usage: node compress-data.ts ICU_PACKAGE OUTPUT_DIRECTORY
// Writes the files that native/compressed_data.c embeds. Brotli makes them smaller than the gzip of
// the npm package does, above all because it finds the repeats between ICU's tables.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";

/** The multi-byte encodings of EBCDIC and of X11's Compound Text, and those based on CNS 11643. */
const EXCLUDED_NAMES =
  /\/(ibm-(93\d|964|1364|1371|1388|139\d|16684)_|icu-internal-compound|cns-|euc-tw|iso-ir-165)/;
const ITEM_ALIGNMENT = 16;

interface Item {
  name: string;
  data: Buffer;
}

/**
 * After its header, a .dat package has an item count, a (name offset, data offset) pair for each
 * item, the names and the data. Offsets are relative to the end of the header.
 */
function readItems(body: Buffer): Item[] {
  const itemCount = body.readUInt32LE(0);
  const getDataOffset = (index: number) =>
    index < itemCount ? body.readUInt32LE(8 + 8 * index) : body.length;
  return Array.from({ length: itemCount }, (_, index) => {
    const nameOffset = body.readUInt32LE(4 + 8 * index);
    return {
      name: body.toString("latin1", nameOffset, body.indexOf(0, nameOffset)),
      data: body.subarray(getDataOffset(index), getDataOffset(index + 1)),
    };
  });
}

function writeItems(items: Item[], capacity: number): Buffer {
  const body = Buffer.alloc(capacity);
  body.writeUInt32LE(items.length, 0);
  let offset = 4 + 8 * items.length;
  for (const [index, { name }] of items.entries()) {
    body.writeUInt32LE(offset, 4 + 8 * index);
    offset += body.write(`${name}\0`, offset, "latin1");
  }
  for (const [index, { data }] of items.entries()) {
    offset = Math.ceil(offset / ITEM_ALIGNMENT) * ITEM_ALIGNMENT;
    body.writeUInt32LE(offset, 8 + 8 * index);
    offset += data.copy(body, offset);
  }
  return body.subarray(0, offset);
}

/** texbake only decodes. A .cnv item has a header, UConverterStaticData and an _MBCSHeader. */
function clearEncoderTables(converter: Buffer): void {
  const staticDataOffset = converter.readUInt16LE(0);
  const tables = converter.subarray(staticDataOffset + converter.readUInt32LE(staticDataOffset));
  const encoderOffset = tables.readUInt32LE(16);
  const extensionOffset = tables.readUInt32LE(24) >>> 8;
  if (encoderOffset > 0) tables.fill(0, encoderOffset, extensionOffset || tables.length);
}

function readProjectFile(path: string): Buffer {
  return readFileSync(join(import.meta.dirname, "..", path));
}

/** Returns a package of the items in one group of cmake/icu_items.txt. */
function extractGroup(icuPackage: Buffer, group: string): Buffer {
  const patterns = String(readProjectFile("cmake/icu_items.txt"))
    .split("\n")
    .filter((row) => row.startsWith(`${group} `))
    .map((row) => row.slice(group.length + 1));
  const groupNames = new RegExp(`^[^/]+/(${patterns.join("|")})$`);
  const header = icuPackage.subarray(0, icuPackage.readUInt16LE(0));
  const items = readItems(icuPackage.subarray(header.length)).filter(
    ({ name }) => groupNames.test(name) && !EXCLUDED_NAMES.test(name),
  );
  for (const { name, data } of items) if (name.endsWith(".cnv")) clearEncoderTables(data);
  return Buffer.concat([header, writeItems(items, icuPackage.length)]);
}

function writeCompressed(path: string, data: Buffer): void {
  const size = Buffer.alloc(4);
  size.writeUInt32LE(data.length);
  writeFileSync(path, Buffer.concat([size, brotliCompressSync(data)]));
}

const [icuPackagePath, outputDirectory] = process.argv.slice(2) as [string, string];
writeCompressed(join(outputDirectory, "sans.br"), readProjectFile("fonts/NotoSans-Regular.ttf"));
writeCompressed(join(outputDirectory, "pixel.br"), readProjectFile("fonts/Tiny5-Regular.ttf"));
for (const group of ["required", "encodings"]) {
  const groupPackage = extractGroup(readFileSync(icuPackagePath), group);
  writeCompressed(join(outputDirectory, `icu_${group}.br`), groupPackage);
}
