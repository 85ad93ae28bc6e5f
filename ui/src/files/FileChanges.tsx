import "./files.css";
import type { FileChange } from "../api/protocol";
import { Capped } from "../parts/Capped";
import { LineChanges } from "../parts/LineChanges";
import { t } from "./text";

export function FileChanges({ changes }: { changes: FileChange[] }) {
  return (
    <ul className="file-changes">
      <Capped items={[...changes.entries()]}>
        {([index, { path, line, removed, added }]) => (
          <li key={index}>
            <p className="hint">{t("place", { path, line })}</p>
            <LineChanges removed={removed} added={added} />
          </li>
        )}
      </Capped>
    </ul>
  );
}
