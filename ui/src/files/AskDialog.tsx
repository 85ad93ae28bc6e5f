import { useEffect } from "react";
import { awaitAnswer } from "../actions/echo";
import { useErasedSinceMount } from "../api/erasures";
import type { FileChange } from "../api/protocol";
import { fileName } from "../lib/paths";
import { openDialog, useCloseDialog } from "../parts/dialogs";
import { FormDialog } from "../parts/FormDialog";
import { FileChanges } from "./FileChanges";
import { t } from "./text";

/** Closing it in any other way than by its button is a no. */
export function askToChange(changes: FileChange[]): Promise<boolean> {
  return awaitAnswer(
    new Promise((answer) =>
      openDialog(<AskDialog changes={changes} onYes={() => answer(true)} />, () => answer(false)),
    ),
  );
}

function AskDialog({ changes, onYes }: { changes: FileChange[]; onYes: () => void }) {
  const close = useCloseDialog();
  // Its lines must not outlast an erasure.
  const outdated = useErasedSinceMount();
  useEffect(() => {
    if (outdated) close();
  }, [outdated, close]);
  const paths = [...new Set(changes.map(({ path }) => path))];
  const count = paths.length;
  return (
    <FormDialog
      title={t("askTitle", { count, name: fileName(paths[0] ?? "") })}
      size="wide"
      submitLabel={t("askConfirm", { count })}
      onSubmit={async () => onYes()}
    >
      <p>{t("askText")}</p>
      <FileChanges changes={changes} />
    </FormDialog>
  );
}
