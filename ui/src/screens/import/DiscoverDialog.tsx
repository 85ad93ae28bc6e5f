import { useState } from "react";
import { runAction } from "../../actions/bindings";
import { shortActionName } from "../../actions/table";
import { useProjects, useRpc } from "../../api/hooks";
import type { Found } from "../../api/protocol";
import { common } from "../../i18n/common";
import { errorText } from "../../i18n/errors/errorText";
import { dotted } from "../../i18n/format";
import { toggled } from "../../lib/collections";
import { fileName } from "../../lib/paths";
import { reveal } from "../../lib/text";
import { Badge } from "../../parts/Badge";
import { Button } from "../../parts/Button";
import { Dialog, DialogBody, DialogFoot } from "../../parts/Dialog";
import { useCloseDialog } from "../../parts/dialogs";
import { Choice } from "../../parts/fields";
import { FormDialog } from "../../parts/FormDialog";
import { Notice } from "../../parts/Notice";
import { projectNameIn } from "../../project/names";
import { previewImport } from "./ImportDialog";
import { t } from "./text";

export function DiscoverDialog() {
  const projects = useProjects();
  const { data, error } = useRpc("import.discover", {});
  const items = data?.items ?? [];
  const [changed, setTicked] = useState<string[]>();
  const ticked = changed ?? items.filter(({ imported }) => !imported).map(({ path }) => path);
  const chosen = items.filter(({ path }) => ticked.includes(path));
  const source = ({ path, project, folder, name }: Found) => ({ path, home: { project, folder, name } });
  if (data && items.length === 0) return <NothingFound />;
  return (
    <FormDialog
      title={t("discoverTitle")}
      size="wide"
      submitLabel={t("preview")}
      canSubmit={chosen.length > 0}
      onSubmit={async () => previewImport(chosen.map(source))}
    >
      <p className="muted">{t(data || error ? "discoverText" : "looking")}</p>
      {error && (
        <Notice tone="danger" alert>
          {errorText(error)}
        </Notice>
      )}
      {items.length > 1 && (
        <Choice
          label={common("all")}
          checked={chosen.length === items.length}
          onChange={(on) => setTicked(on ? items.map(({ path }) => path) : [])}
        />
      )}
      {items.length > 0 && (
        <ul className="excerpts import-found">
          {items.map(({ path, kind, files, name, project, imported }) => (
            <li key={path}>
              <label className="choice">
                <input
                  type="checkbox"
                  checked={ticked.includes(path)}
                  onChange={(event) => setTicked(toggled(ticked, path, event.target.checked))}
                />
                <span className="grow">
                  <strong>{projectNameIn(projects, project) ?? reveal(name)}</strong>
                  {" · "}
                  {kind === "instructions"
                    ? t("instructionsIn", { file: fileName(path) })
                    : dotted(t(kind === "claude_memory" ? "claudeMemory" : "ownMemory"), t("files", { count: files }))}
                  <span className="hint">{reveal(path)}</span>
                </span>
                {imported ? <Badge text={t("importedBefore")} /> : !project && <Badge text={t("newProject")} />}
              </label>
            </li>
          ))}
        </ul>
      )}
    </FormDialog>
  );
}

function NothingFound() {
  const close = useCloseDialog();
  return (
    <Dialog title={t("nothingFound")}>
      <DialogBody>
        <p>{t("nothingFoundText")}</p>
      </DialogBody>
      <DialogFoot>
        {(["import.file", "import.folder", "import.paste"] as const).map((id) => (
          <Button
            key={id}
            onClick={() => {
              close();
              runAction(id);
            }}
          >
            {shortActionName(id)}
          </Button>
        ))}
      </DialogFoot>
    </Dialog>
  );
}
