import { useState } from "react";
import { shell } from "../api/bridge";
import { change } from "../api/hooks";
import type { Project } from "../api/protocol";
import { common } from "../i18n/common";
import { foldersOf } from "../lib/paths";
import { Button } from "../parts/Button";
import { Field, TextField } from "../parts/fields";
import { FormDialog } from "../parts/FormDialog";
import { t } from "./text";

export function CreateDialog({ worktree, onCreated }: { worktree?: string; onCreated: (id: string) => Promise<void> }) {
  const [typedName, setTypedName] = useState("");
  const [path, setPath] = useState(worktree ?? "");
  const folderName = foldersOf(path.trim()).at(-1);
  const name = typedName.trim() || folderName;

  async function create() {
    const { id } = await change("project.create", { name: name ?? "", path: path.trim() || undefined });
    await onCreated(id);
  }

  return (
    <FormDialog title={t("createTitle")} submitLabel={t("create")} canSubmit={!!name} onSubmit={create}>
      <p className="muted">{t(worktree ? "detachText" : "createText")}</p>
      <TextField label={common("name")} placeholder={folderName} value={typedName} onChange={setTypedName} />
      <Field label={t(worktree ? "folder" : "optionalFolder")}>
        {(control) => (
          <div className="input-row">
            <input
              className="input"
              spellCheck={false}
              readOnly={!!worktree}
              value={path}
              onChange={(event) => setPath(event.target.value)}
              {...control}
            />
            {!worktree && (
              <Button onClick={async () => setPath((await shell.pickFolder()) ?? path)}>{t("chooseFolder")}</Button>
            )}
          </div>
        )}
      </Field>
    </FormDialog>
  );
}

export function RenameDialog({ project }: { project: Project }) {
  const [name, setName] = useState(project.name);
  return (
    <FormDialog
      title={t("renameTitle")}
      canSubmit={name.trim() !== ""}
      onSubmit={() => change("project.update", { project: project.id, name: name.trim() })}
    >
      <TextField label={common("name")} value={name} onChange={setName} onFocus={(event) => event.target.select()} />
    </FormDialog>
  );
}
