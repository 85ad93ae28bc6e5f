import { FileText, Flag, OctagonAlert, Pause } from "lucide-react";
import { useMemo } from "react";
import { ActionButton } from "../../../actions/ActionButton";
import { ActionMenu } from "../../../actions/ActionMenu";
import { shell } from "../../../api/bridge";
import { useProjects, useRpc } from "../../../api/hooks";
import type { ManagedFile } from "../../../api/protocol";
import { t as fileWords } from "../../../files/text";
import { useClientNames } from "../../../files/useClientNames";
import { common } from "../../../i18n/common";
import { dotted } from "../../../i18n/format";
import { shortPath } from "../../../lib/paths";
import type { Label } from "../../../parts/Badge";
import { openDialog } from "../../../parts/dialogs";
import { EmptyState, LoadFailed } from "../../../parts/EmptyState";
import { DetailPane, MainPane } from "../../../parts/layout";
import { Row, RowList } from "../../../parts/RowList";
import { SafeText } from "../../../parts/SafeText";
import { useSelection } from "../../../parts/useSelection";
import { projectNameIn } from "../../../project/names";
import { FileDetail } from "./FileDetail";
import { ManageDialog } from "./FileDialogs";
import { t } from "./text";

const managePicked = (path: string | null) => path && openDialog(<ManageDialog path={path} />);

/** The most urgent thing about it. */
function standingLabel({ problem, flags, held, reaches_despite_pause }: ManagedFile): Label | undefined {
  if (problem) return { text: t("problem"), tone: "danger", icon: OctagonAlert };
  if (flags.length > 0) return { text: t("flagged", { count: flags.length }), tone: "danger", icon: Flag };
  if (held > 0) return { text: t("heldCount", { count: held }), tone: "attention" };
  return reaches_despite_pause ? { text: t("stillRead"), tone: "attention", icon: Pause } : undefined;
}

export function FilesTab({ path }: { path: string | undefined }) {
  const projects = useProjects();
  const names = useClientNames();
  const { data, error } = useRpc("files.list", {});
  const items = useMemo(() => data?.items.map((file) => ({ ...file, id: file.path })) ?? [], [data]);
  const rows = { key: "files", total: items.length, offset: 0, items, loading: !data };
  const selection = useSelection(rows, path);
  const find = (
    <ActionButton
      action="files.found"
      tone={items.length > 0 ? undefined : "primary"}
      run={() => openDialog(<ManageDialog />)}
    />
  );
  return (
    <>
      <MainPane>
        <div className="pane-top">
          <div className="buttons">
            {items.length > 0 && find}
            <ActionMenu
              items={{
                "files.file": () => shell.pickFile().then(managePicked),
                "files.folder": () => shell.pickFolder().then(managePicked),
              }}
            />
          </div>
        </div>
        {!data && error && <LoadFailed error={error} />}
        {data && items.length === 0 && (
          <EmptyState icon={FileText} title={t("emptyTitle")} text={t("about")}>
            {find}
          </EmptyState>
        )}
        {items.length > 0 && (
          <RowList label={fileWords("title")} rows={rows} selection={selection}>
            {(file) => (
              <Row
                title={<SafeText text={shortPath(file.path)} oneLine />}
                badge={standingLabel(file)}
                facts={dotted(
                  fileWords.word("kind", file.kind),
                  projectNameIn(projects, file.project),
                  names(file.clients),
                )}
                end={{ text: common("memories", { count: file.memories }) }}
              />
            )}
          </RowList>
        )}
      </MainPane>
      {selection.item && (
        <DetailPane>
          <FileDetail file={selection.item} />
        </DetailPane>
      )}
    </>
  );
}
