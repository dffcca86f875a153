/** A button for each preset, with a thumbnail that the preset's own job draws. */
import { signal } from "@preact/signals";

import { JobRunner } from "../jobs/runner.ts";
import { applyPreset, PRESET_FILES, PRESETS } from "../model/presets.ts";
import { getJobName } from "../model/project.ts";
import { decodePng, ImageCanvas } from "../stage/canvases.tsx";

const thumbnails = signal<ImageBitmap[]>([]);

export async function renderThumbnails(): Promise<void> {
  using runner = new JobRunner();
  for (const preset of PRESETS) {
    const { outputs } = await runner.runJob(
      { job: { ...preset, bounds: "ink", output: "-" } },
      PRESET_FILES,
    );
    thumbnails.value = [...thumbnails.value, await decodePng(outputs.get("-")!)];
  }
}

export function PresetStrip() {
  return (
    <div class="presets" role="group" aria-label="Presets">
      {PRESETS.map((preset, index) => {
        const name = getJobName(preset);
        const thumbnail = thumbnails.value[index];
        return (
          <button key={name} title={name} onClick={() => applyPreset(preset)}>
            {thumbnail ? <ImageCanvas pixels={thumbnail} label={name} /> : name}
          </button>
        );
      })}
    </div>
  );
}
