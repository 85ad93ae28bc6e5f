import { CircleAlert, Eye, FileInput } from "lucide-react";
import { ActionButton } from "../../actions/ActionButton";
import { change, useProjects, useRpc } from "../../api/hooks";
import type { ImportBatch } from "../../api/protocol";
import { rpc } from "../../api/rpc";
import { common } from "../../i18n/common";
import { formatAgo, formatMoment } from "../../i18n/format";
import { keysOf } from "../../lib/collections";
import { firstLine, reveal } from "../../lib/text";
import { rowText } from "../../memory/describe";
import { exportMemories } from "../../memory/ExportDialog";
import { MentionLink } from "../../memory/Origin";
import { navigate } from "../../navigation/route";
import { Badge, type Label } from "../../parts/Badge";
import { Button } from "../../parts/Button";
import { EmptyState, LoadFailed } from "../../parts/EmptyState";
import { SwitchField } from "../../parts/fields";
import { DetailPane, Fact, Facts, MainPane, PaneHead, Section } from "../../parts/layout";
import { Notice } from "../../parts/Notice";
import { Row, RowList } from "../../parts/RowList";
import { SafeText } from "../../parts/SafeText";
import { useSelection } from "../../parts/useSelection";
import { projectNameIn } from "../../project/names";
import { previewImport } from "./ImportDialog";
import { batchName, batchRoute, undoImport } from "./RunDialog";
import { importActions } from "./sources";
import { t } from "./text";

function standingLabel({ finished, watched }: ImportBatch): Label {
  if (!finished) return { text: t("unfinished"), tone: "attention", icon: CircleAlert };
  return watched ? { text: t("watched"), icon: Eye } : { text: t("imported"), icon: FileInput };
}

/** Records that went to projects of their own must go there again, or they would be doubled. */
async function importAgain({ id, path, project, memories }: ImportBatch) {
  const { total } = await rpc("memory.list", { project, filter: { batch: id }, limit: 1 });
  previewImport([{ path }], project, total < memories);
}

export function ImportScreen() {
  const projects = useProjects();
  const { data, error } = useRpc("import.list", {});
  const items = data?.items ?? [];
  const rows = { key: "imports", total: items.length, offset: 0, items };
  const selection = useSelection(rows);
  const ways = keysOf(importActions).map((id) => (
    <ActionButton
      key={id}
      action={id}
      run={importActions[id]}
      hideKeys
      tone={id === "import.discover" ? "primary" : undefined}
    />
  ));
  return (
    <>
      <MainPane>
        <div className="pane-top">
          <PaneHead title={t("title")} note={t("note")}>
            <ActionButton action="memory.export" run={() => exportMemories()} />
          </PaneHead>
          {items.length > 0 && <div className="buttons">{ways}</div>}
        </div>
        {!data && error && <LoadFailed error={error} />}
        {data && items.length === 0 && (
          <EmptyState icon={FileInput} title={t("emptyTitle")} text={t("emptyText")}>
            <div className="import-ways">
              {ways[0]}
              <div className="buttons">{ways.slice(1)}</div>
            </div>
          </EmptyState>
        )}
        {items.length > 0 && (
          <RowList label={t("past")} rows={rows} selection={selection}>
            {(batch) => (
              <Row
                title={
                  <>
                    <strong>{projectNameIn(projects, batch.project)}</strong>
                    {" · "}
                    <SafeText text={batchName(batch)} oneLine />
                  </>
                }
                badge={standingLabel(batch)}
                facts={formatAgo(batch.at)}
                end={{ text: common("memories", { count: batch.memories }) }}
              />
            )}
          </RowList>
        )}
      </MainPane>
      {selection.item && (
        <DetailPane key={selection.id}>
          <BatchDetail batch={selection.item} project={projectNameIn(projects, selection.item.project)} />
        </DetailPane>
      )}
    </>
  );
}

function BatchDetail({ batch, project }: { batch: ImportBatch; project: string | undefined }) {
  const { id, path } = batch;
  const first = useRpc("memory.list", { all_projects: true, filter: { batch: id }, sort: "oldest", limit: 6 }).data;
  const showAll = (
    <Button tone="link" onClick={() => navigate(batchRoute(id, batch))}>
      {t("showAll", { count: batch.memories })}
    </Button>
  );
  return (
    <>
      <div className="badges">
        <Badge {...standingLabel(batch)} />
        {project && <Badge text={project} />}
      </div>
      <h2 className="detail-text">{reveal(batchName(batch))}</h2>
      <div className="buttons">
        {path && <ActionButton action="import.again" run={() => importAgain(batch)} />}
        <ActionButton action="import.undo" run={() => undoImport(id)} />
      </div>
      {!batch.finished && <Notice tone="attention">{t("unfinishedText")}</Notice>}
      <Facts>
        <Fact name={t("from")}>{path && reveal(path)}</Fact>
        <Fact name={t("imported")}>{formatMoment(batch.at)}</Fact>
      </Facts>
      {path && (
        <SwitchField
          label={t("watch")}
          hint={t("watchHint")}
          value={batch.watched}
          onChange={(watch) => change("import.watch", { id, watch })}
        />
      )}
      {first && first.items.length > 0 && (
        <Section title={t("itsMemories")} action={showAll}>
          <ul className="import-memories">
            {first.items.map((memory) => (
              <li key={memory.id}>
                <MentionLink mention={{ ...memory, text: firstLine(rowText(memory), 110) }} />
              </li>
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}
