// Mempane never changes a file that it imported, so the owner is told where an old text lives on.
import { FileText } from "lucide-react";
import { shell } from "../api/bridge";
import { useIsOwner } from "../api/connection";
import type { MemoryDetails } from "../api/protocol";
import { common } from "../i18n/common";
import { fileName } from "../lib/paths";
import { reveal } from "../lib/text";
import { Button } from "../parts/Button";
import { Dialog, DialogBody, DialogFoot } from "../parts/Dialog";
import { openDialog, useCloseDialog } from "../parts/dialogs";
import { Fact } from "../parts/layout";
import { Notice } from "../parts/Notice";
import { t } from "./sourceFileText";

export function SourceFileFact({ file }: { file: string | undefined }) {
  if (!useIsOwner() || !file) return null;
  return (
    <Fact name={t("file")}>
      <Button tone="link" title={reveal(file)} onClick={() => shell.openSource(file)}>
        {t("openName", { name: fileName(file) })}
      </Button>
    </Fact>
  );
}

export function OldTextNotice({ details: { source_file: file, memory, revisions } }: { details: MemoryDetails }) {
  const isOwner = useIsOwner();
  const follows = file === memory.file?.path;
  if (!isOwner || !file || follows || (revisions.at(-1)?.text ?? memory.text) === memory.text) return null;
  return (
    <Notice tone="attention" icon={FileText} alert>
      {t("oldText", { name: fileName(file) })}
      <div className="buttons">
        <Button onClick={() => shell.openSource(file)}>{t("openFile")}</Button>
      </div>
    </Notice>
  );
}

export function tellOfFiles(files: string[] | undefined) {
  if (files && files.length > 0) openDialog(<FilesDialog files={files} />);
}

function FilesDialog({ files }: { files: string[] }) {
  const close = useCloseDialog();
  const count = files.length;
  return (
    <Dialog title={t("stillThere", { count })}>
      <DialogBody>
        <p>{t("stillThereText")}</p>
        <ul className="excerpts file-list">
          {files.map((file) => (
            <li key={file} className="input-row">
              <span className="grow">{reveal(file)}</span>
              <Button aria-label={t("openName", { name: fileName(file) })} onClick={() => shell.openSource(file)}>
                {t("open")}
              </Button>
            </li>
          ))}
        </ul>
      </DialogBody>
      <DialogFoot>
        <Button tone="primary" data-autofocus onClick={close}>
          {common("done")}
        </Button>
      </DialogFoot>
    </Dialog>
  );
}
