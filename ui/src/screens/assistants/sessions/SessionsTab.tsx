import "./sessions.css";
import { ListTodo, SearchX } from "lucide-react";
import { useEffect, useState } from "react";
import { usePagedRpc, useProjects } from "../../../api/hooks";
import { common } from "../../../i18n/common";
import { dotted, formatAgo, formatDaysAhead } from "../../../i18n/format";
import { actorName } from "../../../memory/describe";
import { sessionName } from "../../../memory/sessionName";
import { Button } from "../../../parts/Button";
import { FilterChip } from "../../../parts/chips";
import { EmptyState, LoadFailed } from "../../../parts/EmptyState";
import { DetailPane, MainPane } from "../../../parts/layout";
import { Row, RowList } from "../../../parts/RowList";
import { SafeText } from "../../../parts/SafeText";
import { useSelection } from "../../../parts/useSelection";
import { projectNameIn, projectOptions } from "../../../project/names";
import { stateLabel } from "./describe";
import { SessionDetail } from "./SessionDetail";
import { t } from "./text";

const PAGE = 100;

/** Those of one assistant, or of all. */
export function SessionsTab({ agent }: { agent?: string }) {
  const projects = useProjects();
  const [project, setProject] = useState<string>();
  const { first, items: all, error, loadMore } = usePagedRpc("session.list", { project, limit: PAGE });
  const items = agent ? all.filter((session) => session.agent === agent) : all;
  // The service does not filter by assistant, so a page may bring too few rows to scroll for the next.
  useEffect(() => {
    if (items.length < PAGE) loadMore();
  });
  const rows = { key: project ?? "", total: items.length, offset: 0, items, loading: !first };
  const selection = useSelection(rows);

  function body() {
    if (!first) return error && <LoadFailed error={error} />;
    if (items.length === 0 && project) {
      return (
        <EmptyState icon={SearchX} title={t("noneInProject")}>
          <Button onClick={() => setProject(undefined)}>{common("clearFilters")}</Button>
        </EmptyState>
      );
    }
    if (items.length === 0) return <EmptyState icon={ListTodo} title={t("emptyTitle")} text={t("emptyText")} />;
    return (
      <RowList
        label={t("title")}
        rows={rows}
        selection={selection}
        onView={(_, last) => {
          if (last > items.length - 20) loadMore();
        }}
      >
        {(session) => (
          <Row
            title={<SafeText text={sessionName(session.name)} oneLine />}
            dimmed={!!session.closed_at}
            badge={stateLabel(session)}
            facts={dotted(
              !agent && actorName(session.agent, session.agent_name),
              projectNameIn(projects, session.project),
              formatAgo(session.active_at),
            )}
            end={{ text: t(session.closed_at ? "ends" : "endsIfIdle", { when: formatDaysAhead(session.expires_at) }) }}
          />
        )}
      </RowList>
    );
  }

  return (
    <>
      <MainPane>
        <div className="pane-top">
          <div className="chips">
            <FilterChip
              name={common("project")}
              options={projectOptions(projects)}
              value={project}
              onChange={setProject}
            />
          </div>
        </div>
        {body()}
      </MainPane>
      {selection.item && (
        <DetailPane key={selection.id}>
          <SessionDetail session={selection.item} />
        </DetailPane>
      )}
    </>
  );
}
