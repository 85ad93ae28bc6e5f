import "./agent.css";
import type { FileChange } from "../api/bridge";
import { FoundFiles } from "../files/FoundFiles";
import { reveal } from "../lib/text";
import { LineChanges } from "../parts/LineChanges";
import { Pending } from "../parts/Pending";
import type { useConfigChange } from "./clients";
import { t } from "./text";

export function ConfigChange({ change: { data, error } }: { change: ReturnType<typeof useConfigChange> }) {
  if (error || !data) return <Pending error={error} />;
  if (data.files.length === 0) return <p className="muted">{t("noChange")}</p>;
  return (
    <div className="field">
      <h3>{t("changedFiles", { count: data.files.length })}</h3>
      {data.files.map((file) => (
        <ChangedFile key={file.path} file={file} />
      ))}
      <p className="hint">{t("restKept")}</p>
    </div>
  );
}

/** The client's own files that become managed, or that are `released`. */
export function ManagedChange({
  change: { data },
  released,
}: {
  change: ReturnType<typeof useConfigChange>;
  released?: boolean;
}) {
  const files = data?.managed.filter(({ managed }) => released || !managed) ?? [];
  if (files.length === 0) return null;
  const what = released ? "released" : "managed";
  return (
    <div className="field">
      <h3>{t(`${what}Files`, { count: files.length })}</h3>
      <FoundFiles files={files} />
      <p className="hint">{t(`${what}Hint`)}</p>
    </div>
  );
}

function ChangedFile({ file: { path, removed, added, backup } }: { file: FileChange }) {
  return (
    <details className="config-file">
      <summary>
        {reveal(path)}{" "}
        <span className="hint">{t("changedLines", { added: added.length, removed: removed.length })}</span>
      </summary>
      <LineChanges removed={removed} added={added} />
      {backup && <p className="hint">{t("backupAt", { path: backup })}</p>}
    </details>
  );
}
