/** Shows each string of the selected job in each locale, with its findings. */
import { useSignal } from "@preact/signals";

import { DiagnosticList } from "../controls/diagnostics.tsx";
import { TextField } from "../controls/fields.tsx";
import { FontList } from "../controls/font-list.tsx";
import { OptionGroup } from "../controls/option-controls.tsx";
import type { RunRequest } from "../jobs/protocol.ts";
import { createRequest, readTextOutput } from "../jobs/requests.ts";
import { useLiveTask, type RunJob } from "../jobs/use-live-task.ts";
import { chooseFiles } from "../model/import-files.ts";
import { Toggle } from "../stage/stage.tsx";
import { EmptyView, Workspace } from "./workspace.tsx";

/** An item of the JSON that a table's --preview page embeds. */
interface PreviewString {
  locale: string;
  key: string;
  text: string;
  untranslated: boolean;
  findings: { message: string }[];
  /** In Base64. */
  png?: string;
}

const PAGE_ROW_COUNT = 50;
const CHECK_OVERRIDES = { check: true, preview: "preview.html", scale: undefined };

const isFailure = ({ findings }: PreviewString) => findings.length > 0;

async function checkStrings(request: RunRequest, runJob: RunJob) {
  const result = await runJob(request);
  const html = readTextOutput(result, CHECK_OVERRIDES.preview);
  const json = /<script id="strings"[^>]*>(.*?)<\/script>/s.exec(html)?.[1];
  const strings: PreviewString[] = json ? JSON.parse(json).strings : [];
  // The diagnostics of single strings are their findings, which the table shows.
  const diagnostics = result.diagnostics.filter(({ key }) => !json || key === undefined);
  return { diagnostics, strings };
}

function StringCell({ string }: { string?: PreviewString }) {
  if (!string) return <td />;
  const { png, text, locale, findings, untranslated } = string;
  return (
    <td class={isFailure(string) ? "failed" : undefined}>
      {png && <img alt="" src={`data:image/png;base64,${png}`} />}
      <p class="muted" dir="auto" lang={locale}>
        {text}
      </p>
      {findings.map(({ message }, index) => (
        <p key={index} class="message error">
          {message}
        </p>
      ))}
      {untranslated && <p class="message note">untranslated</p>}
    </td>
  );
}

function StringTable({ strings }: { strings: PreviewString[] }) {
  const query = useSignal("");
  const showsOnlyFailures = useSignal(false);
  const rowLimit = useSignal(PAGE_ROW_COUNT);
  const matchingStrings = strings.filter(
    (string) =>
      (!showsOnlyFailures.value || isFailure(string)) &&
      `${string.key}\n${string.text}`.toLowerCase().includes(query.value.toLowerCase()),
  );
  const locales = [...new Set(matchingStrings.map(({ locale }) => locale))];
  const rows = [...Map.groupBy(matchingStrings, ({ key }) => key)];
  return (
    <>
      <div class="toolbar">
        <TextField
          label="Search"
          placeholder="Search keys and text"
          value={query.value}
          onChange={(text) => (query.value = text)}
        />
        <Toggle label="Only failures" state={showsOnlyFailures} />
        <span class="muted end" role="status">
          {`${strings.filter(isFailure).length} of ${strings.length} strings fail`}
        </span>
      </div>
      <div class="scroll" tabIndex={0}>
        <table class="strings">
          <thead>
            <tr>
              {["Key", ...locales].map((name) => (
                <th key={name} scope="col">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, rowLimit.value).map(([key, translations]) => (
              <tr key={key}>
                <th scope="row">{key}</th>
                {locales.map((locale) => (
                  <StringCell
                    key={locale}
                    string={translations.find((string) => string.locale === locale)}
                  />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
        {rows.length > rowLimit.value && (
          <button class="link" onClick={() => (rowLimit.value += PAGE_ROW_COUNT)}>
            Show more keys
          </button>
        )}
      </div>
    </>
  );
}

export function NoStringsView() {
  return (
    <EmptyView
      title="Check every translation"
      text="Drop a string table, such as a CSV or PO file, to see each string in each locale with this look."
      action="Choose a table"
      onAction={() => chooseFiles()}
    />
  );
}

export function StringsView() {
  const task = useLiveTask(() => createRequest(CHECK_OVERRIDES), checkStrings);
  const { diagnostics = [], strings = [] } = task.result.value ?? {};
  return (
    <Workspace
      task={task}
      diagnostics={diagnostics}
      left={
        <>
          <FontList />
          <OptionGroup group="Text" isOpen />
        </>
      }
      right={
        <>
          <OptionGroup group="Layout" isOpen />
          <OptionGroup group="Tables" isOpen />
          <OptionGroup group="Atlas" />
        </>
      }
    >
      <StringTable strings={strings} />
      <DiagnosticList diagnostics={diagnostics} />
    </Workspace>
  );
}
