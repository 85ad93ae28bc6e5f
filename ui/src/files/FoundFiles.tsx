import "./files.css";
import type { FoundFile } from "../api/protocol";
import { dotted } from "../i18n/format";
import { reveal } from "../lib/text";
import { Capped } from "../parts/Capped";
import { t } from "./text";
import { useClientNames } from "./useClientNames";

export function FoundFiles({ files }: { files: FoundFile[] }) {
  const names = useClientNames();
  return (
    <ul className="excerpts file-list">
      <Capped items={files} first={8}>
        {({ path, kind, clients }) => (
          <li key={path}>
            {reveal(path)}
            <span className="hint">{dotted(t.word("kind", kind), names(clients))}</span>
          </li>
        )}
      </Capped>
    </ul>
  );
}
