/** Shows the pages of the selected atlas, how full they are, and what is missing. */
import { useSignal } from "@preact/signals";

import { FontList } from "../controls/font-list.tsx";
import { OptionGroup } from "../controls/option-controls.tsx";
import type { RunRequest } from "../jobs/protocol.ts";
import { createRequest, readTextOutput } from "../jobs/requests.ts";
import { useLiveTask, type RunJob } from "../jobs/use-live-task.ts";
import { formatValue } from "../model/project.ts";
import { effectiveOptions } from "../model/store.ts";
import { decodePng, type Rectangle, type Size } from "../stage/canvases.tsx";
import { Stage, Toggle } from "../stage/stage.tsx";
import { addJob, EmptyView, Workspace } from "./workspace.tsx";

/** The part of docs/atlas.schema.json that this view reads. */
interface Atlas {
  range?: number;
  pages: (Size & { file: string })[];
  glyphs: unknown[];
  images: (Rectangle & { page: number })[];
}

/** The job keeps its own formats, because they decide how its pages are packed. */
function createAtlasRequest(): RunRequest {
  const formats = formatValue(effectiveOptions.value.format).split(",").filter(Boolean);
  const format = [...new Set([...formats, "json"])];
  return createRequest({
    output: "atlas.png",
    format,
    scale: undefined,
    check: undefined,
    preview: undefined,
  });
}

async function bakeAtlas(request: RunRequest, runJob: RunJob) {
  const result = await runJob(request);
  const { diagnostics, outputs, hasFailed } = result;
  if (hasFailed) return { diagnostics };
  const atlas: Atlas = JSON.parse(readTextOutput(result, "atlas.json"));
  const pages = atlas.pages.map(async ({ file, width, height }, index) => {
    // Glyphs with identical images share a rectangle, which counts once.
    const sprites = atlas.images.filter(({ page }) => page === index);
    const rectangles = [
      ...new Map(sprites.map((sprite) => [`${sprite.x},${sprite.y}`, sprite])).values(),
    ];
    const usedArea = rectangles.reduce((sum, sprite) => sum + sprite.width * sprite.height, 0);
    const pixels = await decodePng(outputs.get(file)!);
    return { pixels, fieldRange: atlas.range, rectangles, occupancy: usedArea / (width * height) };
  });
  return { diagnostics, glyphCount: atlas.glyphs.length, pages: await Promise.all(pages) };
}

function formatOutlinePath(rectangles: Rectangle[]): string {
  return rectangles
    .map(({ x, y, width, height }) => `M${x} ${y}h${width}v${height}H${x}z`)
    .join("");
}

export function NoAtlasView() {
  return (
    <EmptyView
      title="Bake this look into a font"
      text="An atlas packs each character into pages, so that a game can draw any text with it."
      action="Add an atlas with this look"
      onAction={() => addJob("atlas")}
    />
  );
}

export function AtlasView() {
  const task = useLiveTask(createAtlasRequest, bakeAtlas);
  const { diagnostics = [], pages = [], glyphCount } = task.result.value ?? {};
  const pageIndex = useSignal(0);
  const showsRectangles = useSignal(false);
  const shownPage = pages[pageIndex.value] ?? pages[0];
  return (
    <Workspace
      task={task}
      diagnostics={diagnostics}
      left={<FontList />}
      right={
        <>
          <OptionGroup group="Atlas" isOpen />
          <OptionGroup group="Text" isOpen />
          <OptionGroup group="Look" isOpen />
        </>
      }
    >
      <div class="toolbar pages" role="group" aria-label="Pages">
        {pages.map((page, index) => (
          <button
            key={index}
            aria-pressed={page === shownPage}
            onClick={() => (pageIndex.value = index)}
          >
            {`Page ${index + 1}`}
            <meter aria-hidden value={page.occupancy} />
            <span class="muted">{`${Math.round(100 * page.occupancy)}% full`}</span>
          </button>
        ))}
        {glyphCount !== undefined && <span class="muted end">{`${glyphCount} glyphs`}</span>}
      </div>

      <Stage
        image={shownPage}
        overlay={
          shownPage &&
          showsRectangles.value && <path class="box" d={formatOutlinePath(shownPage.rectangles)} />
        }
        tools={<Toggle label="Glyph boxes" state={showsRectangles} />}
      />
    </Workspace>
  );
}
