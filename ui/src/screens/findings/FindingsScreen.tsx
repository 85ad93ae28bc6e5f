import { Download, ShieldCheck, TriangleAlert } from "lucide-react";
import { useState } from "react";
import { ActionButton } from "../../actions/ActionButton";
import { ActionMenu } from "../../actions/ActionMenu";
import { actionName } from "../../actions/table";
import { useIsOwner } from "../../api/connection";
import { useProjects, useRpc } from "../../api/hooks";
import type { ConcernFound } from "../../api/protocol";
import { rpc } from "../../api/rpc";
import { languageInUse } from "../../i18n/catalogue";
import { common } from "../../i18n/common";
import { MentionLink } from "../../memory/Origin";
import { navigate } from "../../navigation/route";
import { Badge } from "../../parts/Badge";
import { Button } from "../../parts/Button";
import { FilterChip } from "../../parts/chips";
import { openDialog } from "../../parts/dialogs";
import { EmptyState, LoadFailed } from "../../parts/EmptyState";
import { DetailPane, MainPane, Section } from "../../parts/layout";
import { Row, RowList } from "../../parts/RowList";
import { saveDocument, saveJson } from "../../parts/saveFile";
import { useSelection } from "../../parts/useSelection";
import { projectNameIn, projectOptions } from "../../project/names";
import { askRetention } from "../../project/RetentionDialog";
import { t as retention } from "../../project/retentionText";
import { verifyFile } from "./EvidenceDialog";
import { RecordDialog } from "./RecordDialog";
import { t } from "./text";

async function savePage(project: string | undefined) {
  const { html = "" } = await rpc("audit.findings", { project, html: languageInUse() });
  await saveDocument("audit-report", "html", html);
}

export function FindingsScreen() {
  const projects = useProjects();
  const [project, setProject] = useState<string>();
  const { data, error } = useRpc("audit.findings", { project });
  const items = (data?.items ?? []).map((found) => ({ ...found, id: `${found.project}/${found.concern}` }));
  const rows = { key: project ?? "", total: items.length, offset: 0, items, loading: !data };
  // A project's id tells the reader of a report nothing. Its name here also tells it from another of that name.
  const byProjectName = ({ project: id, ...found }: ConcernFound) => ({
    ...found,
    project_name: projectNameIn(projects, id) ?? found.project_name,
  });
  const selection = useSelection(rows);
  return (
    <MainPane>
      <div className="pane-top">
        <div className="toolbar">
          <FilterChip
            name={common("project")}
            options={projectOptions(projects)}
            value={project}
            onChange={setProject}
          />
          <div className="buttons">
            <ActionButton action="findings.verifyFile" run={verifyFile} />
            <ActionButton action="findings.record" run={() => openDialog(<RecordDialog />)} />
            <ActionMenu
              trigger={<Button icon={Download}>{t("export")}</Button>}
              items={{
                "findings.exportPage": () => savePage(project),
                "findings.exportJson":
                  !!data && (() => saveJson("audit-report", { ...data, items: data.items.map(byProjectName) })),
              }}
            />
          </div>
        </div>
      </div>
      <div className="screen">
        <MainPane>
          {!data && error && <LoadFailed error={error} />}
          {data && items.length === 0 && (
            <EmptyState icon={ShieldCheck} title={t("emptyTitle")} text={t("emptyText")} />
          )}
          {items.length > 0 && (
            <RowList label={t("list")} rows={rows} selection={selection}>
              {(found) => (
                <Row
                  title={t.word("concern", found.concern)}
                  badge={{ text: common("memories", { count: found.count }), tone: "attention", icon: TriangleAlert }}
                  facts={projectNameIn(projects, found.project) ?? ""}
                />
              )}
            </RowList>
          )}
        </MainPane>
        {selection.item && (
          <DetailPane key={selection.id}>
            <FindingDetail found={selection.item} />
          </DetailPane>
        )}
      </div>
    </MainPane>
  );
}

function FindingDetail({ found: { concern, project, count, ids } }: { found: ConcernFound }) {
  const name = t.word("concern", concern);
  const needsPeriod = useIsOwner() && (concern === "no_retention" || concern === "long_retention");
  const examples = useRpc("memory.list", ids.length > 0 ? { ids: ids.slice(0, 5) } : undefined).data?.items ?? [];
  return (
    <>
      <div className="badges">
        <Badge text={projectNameIn(useProjects(), project) ?? common("project")} />
      </div>
      <h2 className="detail-text">{name}</h2>
      <p>{t.or(`concern.${concern}.text`, "")}</p>
      <div className="buttons">
        {ids.length > 0 && (
          <Button tone="primary" onClick={() => navigate({ screen: "memories", project, preset: { name, ids } })}>
            {t(count > ids.length ? "showFirst" : "show", { count: ids.length })}
          </Button>
        )}
        {needsPeriod && <Button onClick={() => askRetention({ id: project })}>{retention("set")}</Button>}
        <Button onClick={() => navigate({ screen: "project", project })}>{actionName("project.settings")}</Button>
        <Button icon={Download} onClick={() => savePage(project)}>
          {t("projectReport")}
        </Button>
      </div>
      {examples.length > 0 && (
        <Section title={t("examples")}>
          <ul className="links">
            {examples.map((memory) => (
              <li key={memory.id}>
                <MentionLink mention={memory} />
              </li>
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}
