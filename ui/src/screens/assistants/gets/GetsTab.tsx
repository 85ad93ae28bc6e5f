import "./gets.css";
import { EyeOff, ScrollText } from "lucide-react";
import { useState } from "react";
import { useRpc } from "../../../api/hooks";
import { reveal } from "../../../lib/text";
import { navigate } from "../../../navigation/route";
import { Button } from "../../../parts/Button";
import { openDialog } from "../../../parts/dialogs";
import { EmptyState, LoadFailed } from "../../../parts/EmptyState";
import { SelectField } from "../../../parts/fields";
import { DetailPane, MainPane } from "../../../parts/layout";
import { RowList } from "../../../parts/RowList";
import { useSelection } from "../../../parts/useSelection";
import { reaches } from "../describe";
import { ExactDialog } from "./ExactDialog";
import { LineDetail } from "./LineDetail";
import { LINE_HEIGHT, LineRow } from "./LineRow";
import { linesOf } from "./lines";
import { Summary } from "./Summary";
import { t } from "./text";
import { useDelivery, type Where } from "./useDelivery";

type Props = Omit<Where, "folder">;

/** Each line that an assistant gets in a project, with what can be done about it. */
export function GetsTab(props: Props) {
  const { agent, client, project } = props;
  // A client reads the files of any folder, whatever Mempane allows it.
  if (reaches(agent, project) || (client?.has_folders && project.path)) return <Lines {...props} />;
  return <EmptyState icon={EyeOff} title={t("outOfReachTitle")} text={t("outOfReachText")} />;
}

function Lines(props: Props) {
  const { client, project } = props;
  const folders = [(!project.folder_missing && project.path) || [], project.other_paths ?? []].flat();
  const [folder, setFolder] = useState(folders[0]);
  const where = { ...props, folder };
  const { data, error, refetch } = useDelivery(where);
  const waiting = useRpc("memory.list", { project: project.id, filter: { state: "pending" }, limit: 1 }).data?.total;
  const items = data ? linesOf(data.gathered) : [];
  const rows = { key: folder ?? "", total: items.length, offset: 0, items, loading: !data };
  const selection = useSelection(rows);
  if (!data) return error && <LoadFailed error={error} />;
  return (
    <>
      <MainPane>
        <div className="pane-top gets-top" role="group" aria-label={t("given")} tabIndex={0}>
          {client?.has_folders && folders.length > 1 && (
            <SelectField
              label={t("folder")}
              options={folders.map((value) => ({ value, label: reveal(value) }))}
              value={folder ?? ""}
              onChange={setFolder}
            />
          )}
          <Summary delivery={data} client={client} />
        </div>
        {items.length === 0 ? (
          <EmptyState icon={ScrollText} title={t("emptyTitle")} text={t("emptyText")} />
        ) : (
          <RowList
            label={t("lines")}
            rows={rows}
            selection={selection}
            groupOf={({ group }) => group}
            heightOf={() => LINE_HEIGHT}
          >
            {(line) => <LineRow line={line} />}
          </RowList>
        )}
        <div className="pane-foot buttons gets-foot">
          {!!waiting && (
            <Button tone="link" onClick={() => navigate({ screen: "review", reviewOf: project.id })}>
              {t("toReview", { count: waiting })}
            </Button>
          )}
          <Button tone="link" onClick={() => openDialog(<ExactDialog where={where} />)}>
            {t("exact")}
          </Button>
          {/* No event tells of a change to the client's own settings. */}
          {data.inspection && (
            <Button tone="link" onClick={() => refetch()}>
              {t("again")}
            </Button>
          )}
        </div>
      </MainPane>
      {selection.item && (
        <DetailPane key={selection.id}>
          <LineDetail line={selection.item} />
        </DetailPane>
      )}
    </>
  );
}
