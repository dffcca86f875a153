/** The fonts in fallback order, each with sliders for its variable axes. */
import { optionTable } from "../jobs/library.ts";
import { readTextOutput } from "../jobs/requests.ts";
import { useLiveTask } from "../jobs/use-live-task.ts";
import { parseAxes, parseFont, parseVariations, type Font, type FontAxis } from "../model/fonts.ts";
import { chooseFiles, FONT_PATTERN } from "../model/import-files.ts";
import { mergeChanges, moveItem, toArray, type Options } from "../model/project.ts";
import { applyOptions, commitEdit, getOption, files, setOption } from "../model/store.ts";
import { OptionErrors } from "./diagnostics.tsx";
import { NumberField, Row, SelectField } from "./fields.tsx";
import { ItemButtons } from "./item-buttons.tsx";
import { Section } from "./option-controls.tsx";

const CHOOSE_FILE = "From a file…";

function getFontItems(): unknown[] {
  const items = toArray(getOption("font"));
  return items.length > 0 ? items : ["builtin:sans"];
}

function FontControls(props: {
  font: Font;
  axes: FontAxis[];
  onChange(changes: Options, mergeKey: string): void;
}) {
  const { font, axes, onChange } = props;
  const variations = parseVariations(font.variations);
  const options = optionTable.filter(({ scope, type }) => scope === "font" && type !== "list");
  function setAxis(tag: string, value?: number): void {
    const changed = mergeChanges(variations, { [tag]: value });
    onChange({ variations: Object.keys(changed).length > 0 ? changed : undefined }, tag);
  }
  return (
    <>
      {axes.map(({ tag, value, min, max }) => (
        <Row key={tag} label={tag}>
          <NumberField
            label={tag}
            range={{ min, max, step: max - min > 20 ? 1 : 0.01, initial: value }}
            value={variations[tag] as number | undefined}
            onChange={(changed) => setAxis(tag, changed)}
          />
        </Row>
      ))}
      {!font.file.startsWith("builtin:") && (
        <details>
          <summary>More</summary>
          {options.map(({ name, help }) => (
            <Row key={name} label={name} help={help}>
              <NumberField
                label={name}
                value={font[name] as number | undefined}
                onChange={(value) => onChange({ [name]: value }, name)}
              />
            </Row>
          ))}
        </details>
      )}
    </>
  );
}

export function FontList() {
  const items = getFontItems();
  const { result: axesByFont } = useLiveTask(
    () =>
      getFontItems()
        .map(parseFont)
        .map(({ file, face }) => ({ file, face })),
    async (font, runJob) =>
      parseAxes(readTextOutput(await runJob({ job: { info: true, format: "json", font } }), "-")),
  );
  const setItems = (changed: unknown[]) =>
    setOption("font", changed.length > 0 ? changed : undefined);
  function editFont(index: number, changes: Options, key: string): void {
    const font = items.with(index, mergeChanges(parseFont(items[index]), changes));
    // "bold" raises the weight to at least 700, which would make most of its slider ineffective.
    const options = key === "wght" && getOption("bold") ? { font, bold: undefined } : { font };
    commitEdit({ project: applyOptions(options) }, `font ${index} ${key}`);
  }
  const fileNames = [...files.value.keys()].filter((name) => FONT_PATTERN.test(name));
  return (
    <Section title="Fonts" isOpen>
      <ul aria-label="Fonts">
        {items.map(parseFont).map((font, index) => (
          <li key={index} class="card">
            <div class="card-header">
              <span class="card-title" title={font.file}>
                {font.file}
              </span>
              <ItemButtons
                label={font.file}
                index={index}
                itemCount={items.length}
                onMove={(offset) => setItems(moveItem(items, index, index + offset))}
                onRemove={() => setItems(items.toSpliced(index, 1))}
              />
            </div>
            <FontControls
              font={font}
              axes={axesByFont.value?.[index] ?? []}
              onChange={(changes, key) => editFont(index, changes, key)}
            />
          </li>
        ))}
      </ul>
      {optionTable
        .filter(({ group }) => group === "Font")
        .map(({ name }) => (
          <OptionErrors key={name} name={name} />
        ))}
      <SelectField
        label="Add a font"
        emptyLabel="Add a font…"
        choices={[CHOOSE_FILE, ...fileNames, "builtin:sans", "builtin:pixel"]}
        value=""
        onChange={(name) => (name === CHOOSE_FILE ? chooseFiles() : setItems([...items, name]))}
      />
    </Section>
  );
}
