/** Shows diagnostics, beside a control or as a list. */
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Diagnostic } from "texbake";

import { job, resetOption } from "../model/store.ts";

const MAX_LISTED_COUNT = 50;

export const DiagnosticsContext = createContext<Diagnostic[]>([]);

export function OptionErrors({ name }: { name: string }) {
  const error = useContext(DiagnosticsContext).find(({ option }) => option === name);
  return error ? <p class={`message ${error.severity}`}>{error.message}</p> : null;
}

/** Offers to remove an option of the selected job that has no effect. */
function RemoveOptionButton({ diagnostic }: { diagnostic: Diagnostic }) {
  const { code, option = "" } = diagnostic;
  const isOfSelectedJob = useContext(DiagnosticsContext).includes(diagnostic);
  if (!isOfSelectedJob || code !== "inapplicable-option" || !(option in job.value)) return null;
  return <button class="link" onClick={() => resetOption(option)}>{`Remove ${option}`}</button>;
}

export function DiagnosticList({ diagnostics }: { diagnostics: Diagnostic[] }) {
  return (
    <div class="diagnostics" role="log" aria-label="Diagnostics">
      {diagnostics.slice(-MAX_LISTED_COUNT).map((diagnostic, index) => (
        <p key={index} class={`message ${diagnostic.severity}`}>
          {diagnostic.key && <b>{`${diagnostic.key} (${diagnostic.locale}): `}</b>}
          {diagnostic.message}
          <RemoveOptionButton diagnostic={diagnostic} />
        </p>
      ))}
    </div>
  );
}
