import "./agent.css";
import type { FileChange } from "../api/bridge";
import { reveal } from "../lib/text";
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

function ChangedFile({ file: { path, removed, added, backup } }: { file: FileChange }) {
  return (
    <details className="config-file">
      <summary>
        {reveal(path)}{" "}
        <span className="hint">{t("changedLines", { added: added.length, removed: removed.length })}</span>
      </summary>
      <code className="config-change">
        {removed.map((line, index) => (
          <del key={index}>- {reveal(line)}</del>
        ))}
        {added.map((line, index) => (
          <ins key={index}>+ {reveal(line)}</ins>
        ))}
      </code>
      {backup && <p className="hint">{t("backupAt", { path: backup })}</p>}
    </details>
  );
}
