import { useState } from "react";
import { change, useRpc } from "../api/hooks";
import { fileName } from "../lib/paths";
import { SelectField } from "../parts/fields";
import { FormDialog } from "../parts/FormDialog";
import { Notice } from "../parts/Notice";
import { Pending } from "../parts/Pending";
import { toast, toastUnchanged } from "../parts/toasts";
import { FileChanges } from "./FileChanges";
import { t } from "./text";

const NAMES = ["AGENTS.md", "CLAUDE.md"];

export function ShareDialog({ id }: { id: string }) {
  const [chosen, setChosen] = useState("");
  const params = { id, file: chosen || undefined };
  const { data, error } = useRpc("memory.share", { ...params, dry_run: true });
  const changes = error ? undefined : data?.items;

  async function share() {
    const [added] = (await change("memory.share", params)).items;
    if (added) toast(t("shared", { name: fileName(added.path) }));
    else toastUnchanged(t("sharedAlready"));
  }

  return (
    <FormDialog
      title={t("shareTitle")}
      size="wide"
      submitLabel={t("share")}
      canSubmit={!!changes?.length}
      onSubmit={share}
    >
      <p>{t("shareText")}</p>
      <SelectField
        label={t("shareIn")}
        options={[{ value: "", label: t("shareInAny") }, ...NAMES.map((name) => ({ value: name, label: name }))]}
        value={chosen}
        onChange={setChosen}
      />
      {!changes && <Pending error={error} />}
      {changes && (changes.length > 0 ? <FileChanges changes={changes} /> : <Notice>{t("sharedAlready")}</Notice>)}
    </FormDialog>
  );
}
