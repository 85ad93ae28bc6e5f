import "./question.css";
import { CircleCheck, CircleX, ListChecks, TriangleAlert } from "lucide-react";
import { useState } from "react";
import { ActionButton } from "../../../actions/ActionButton";
import { actionName } from "../../../actions/table";
import { change, useProjects, useRpc } from "../../../api/hooks";
import type { Check } from "../../../api/protocol";
import { common } from "../../../i18n/common";
import { dotted } from "../../../i18n/format";
import { firstLine, reveal } from "../../../lib/text";
import { MentionLink } from "../../../memory/Origin";
import { navigate, type Route } from "../../../navigation/route";
import { Badge, type Label } from "../../../parts/Badge";
import { Button } from "../../../parts/Button";
import { FilterChip } from "../../../parts/chips";
import { EmptyState, LoadFailed } from "../../../parts/EmptyState";
import { DetailPane, MainPane, Section } from "../../../parts/layout";
import { Row, RowList } from "../../../parts/RowList";
import { SafeText } from "../../../parts/SafeText";
import { toast } from "../../../parts/toasts";
import { useSelection } from "../../../parts/useSelection";
import { projectOptions } from "../../../project/names";
import { Rates, RunTable } from "./Rates";
import { t } from "./text";

function resultLabel({ rank }: Check): Label {
  if (rank === undefined) return { text: t("notFound"), tone: "danger", icon: CircleX };
  if (rank === 1) return { text: t("foundFirst"), tone: "good", icon: CircleCheck };
  return { text: t("foundAt", { rank }), tone: "attention", icon: TriangleAlert };
}

const askedAs = ({ agent, agent_name }: Check) => agent && t("askedAs", { name: agent_name ?? common("unknownAgent") });

async function remove({ id, query, memory, agent, project }: Check) {
  await change("check.remove", { id });
  toast(t("checkRemoved"), () => change("check.add", { query, memory: memory.id, agent, project }));
}

const tryOut = (asked: Pick<Route, "agent" | "project" | "query">) =>
  navigate({ screen: "assistants", tab: "question", ...asked });

export function ChecksTab() {
  const projects = useProjects();
  const [project, setProject] = useState<string>();
  const { data, error } = useRpc("check.list", { project }, { keepPrevious: true });
  const items = data?.items ?? [];
  const rows = { key: project ?? "", total: items.length, offset: 0, items };
  const selection = useSelection(rows);
  const check = selection.item;

  async function run() {
    const last = (await change("check.run", { project })).runs.at(-1);
    if (last) toast(t("ran", { hits: last.hits, count: last.checks }));
  }

  return (
    <>
      <MainPane>
        {(items.length > 0 || project) && (
          <div className="pane-top">
            <div className="recall-summary">
              <FilterChip
                name={common("project")}
                options={projectOptions(projects)}
                value={project}
                onChange={setProject}
              />
              <ActionButton action="check.run" tone="primary" disabled={items.length === 0} run={run} />
            </div>
            {data && items.length > 0 && <Rates runs={data.runs} ofProject={!!project} />}
          </div>
        )}
        {!data && error && <LoadFailed error={error} />}
        {data && items.length === 0 && (
          <EmptyState icon={ListChecks} title={t("noChecksTitle")} text={t("noChecksText")}>
            <Button onClick={() => tryOut({})}>{actionName("recall.preview")}</Button>
          </EmptyState>
        )}
        {items.length > 0 && (
          <RowList label={t("checks")} rows={rows} selection={selection}>
            {(item) => (
              <Row
                title={<SafeText text={item.query} oneLine />}
                badge={resultLabel(item)}
                facts={dotted(askedAs(item), reveal(firstLine(item.memory.text)))}
              />
            )}
          </RowList>
        )}
      </MainPane>
      {check && data && (
        <DetailPane>
          <div className="badges">
            <Badge {...resultLabel(check)} />
            <Badge text={askedAs(check) ?? t("askedFreely")} />
          </div>
          <h2 className="detail-text">
            <SafeText text={check.query} />
          </h2>
          <div className="buttons">
            <Button onClick={() => tryOut({ query: check.query, agent: check.agent, project: check.project })}>
              {t("seeRanking")}
            </Button>
            <ActionButton action="check.remove" run={() => remove(check)} />
          </div>
          <Section title={t("shouldFind")}>
            <MentionLink mention={check.memory} />
          </Section>
          {check.instead && (
            <Section title={t("instead")}>
              <MentionLink mention={check.instead} />
            </Section>
          )}
          <RunTable runs={data.runs} ofProject={!!project} />
        </DetailPane>
      )}
    </>
  );
}
