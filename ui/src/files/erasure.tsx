// What an erasure does outside the store: in managed files, and in the clients' transcripts.
import "./files.css";
import { change } from "../api/hooks";
import type { Erased } from "../api/protocol";
import { errorText } from "../i18n/errors/errorText";
import { dotted } from "../i18n/format";
import { toggled } from "../lib/collections";
import { reveal } from "../lib/text";
import { Capped } from "../parts/Capped";
import { currentToast, toast, toastFailure } from "../parts/toasts";
import { FileChanges } from "./FileChanges";
import { t } from "./text";
import { useClientNames } from "./useClientNames";

interface Ticks {
  ticked: string[];
  onChange: (ticked: string[]) => void;
}

function PathTick({ path, hint, fixed, ticked, onChange }: Ticks & { path: string; hint?: string; fixed?: boolean }) {
  return (
    <li>
      <label className="choice">
        <input
          type="checkbox"
          disabled={fixed}
          checked={!fixed && ticked.includes(path)}
          onChange={(event) => onChange(toggled(ticked, path, event.target.checked))}
        />
        <span className="grow">
          {reveal(path)}
          {hint && <span className="hint">{hint}</span>}
        </span>
      </label>
    </li>
  );
}

export function ErasedLines({ plan: { file_changes = [] } }: { plan: Erased }) {
  if (file_changes.length === 0) return null;
  return (
    <>
      <h3>{t("linesGo")}</h3>
      <FileChanges changes={file_changes} />
    </>
  );
}

/** A project's files keep their lines unless they are ticked. */
export function FileTicks({ plan: { managed_files = [] }, ...ticks }: Ticks & { plan: Erased }) {
  if (managed_files.length === 0) return null;
  return (
    <>
      <h3>{t("chooseFiles")}</h3>
      <p className="hint">{t("chooseFilesHint")}</p>
      <ul className="excerpts file-list" aria-label={t("chooseFiles")}>
        <Capped items={managed_files}>{(path) => <PathTick key={path} path={path} {...ticks} />}</Capped>
      </ul>
    </>
  );
}

export function TranscriptTicks({ plan: { transcripts = [] }, ...ticks }: Ticks & { plan: Erased }) {
  const names = useClientNames();
  if (transcripts.length === 0) return null;
  return (
    <>
      <h3>{t("transcripts")}</h3>
      <p className="hint">{t("transcriptsHint")}</p>
      <ul className="excerpts file-list" aria-label={t("transcripts")}>
        <Capped items={transcripts}>
          {({ path, client, open }) => (
            <PathTick
              key={path}
              path={path}
              hint={dotted(names([client]), open && t("transcriptOpen"))}
              fixed={open}
              {...ticks}
            />
          )}
        </Capped>
      </ul>
    </>
  );
}

/** Follows the erasure, which stands even if this fails. A tick counts only while the plan shows it. */
export async function deleteTranscripts(plan: Erased | undefined, ticked: string[]) {
  const paths = (plan?.transcripts ?? []).flatMap(({ path, open }) => (!open && ticked.includes(path) ? path : []));
  if (paths.length === 0) return;
  const before = currentToast.get()?.text;
  try {
    const { changed } = await change("transcripts.delete", { paths });
    toast(dotted(before, t("transcriptsDeleted", { count: changed })));
  } catch (error) {
    toastFailure(new Error(`${t("transcriptsKept")} ${errorText(error)}`));
  }
}
