import "./activity.css";
import { Download, History, SearchX, X } from "lucide-react";
import { useState } from "react";
import { ActionButton } from "../../actions/ActionButton";
import { ActionMenu } from "../../actions/ActionMenu";
import { actionOptions, useActors } from "../../activity/describe";
import { t as logWords } from "../../activity/text";
import { usePagedRpc, useProjects } from "../../api/hooks";
import type { Action, AuditEntry, AuditExport, AuditList, AuditVerified } from "../../api/protocol";
import { rpc, saveExport } from "../../api/rpc";
import { common } from "../../i18n/common";
import { dayFromToday, type DayRange, instantsOf } from "../../lib/days";
import type { ScreenProps } from "../../navigation/route";
import { Button } from "../../parts/Button";
import { DayRangeChip, FilterChip, RemovableChip } from "../../parts/chips";
import { EmptyState, LoadFailed } from "../../parts/EmptyState";
import { DetailPane, MainPane, PaneHead } from "../../parts/layout";
import { Notice } from "../../parts/Notice";
import { RowList } from "../../parts/RowList";
import { toast } from "../../parts/toasts";
import { useSelection } from "../../parts/useSelection";
import { projectNameIn, projectOptions } from "../../project/names";
import { EntryDetail } from "./EntryDetail";
import { EntryRow, heightOf } from "./EntryRow";
import { SessionChip } from "./SessionChip";
import { t } from "./text";

export function ActivityScreen({ route }: ScreenProps) {
  const projects = useProjects();
  const actors = useActors();
  const [chosen, setChosen] = useState<AuditList>(route.activity ?? {});
  const [days, setDays] = useState<DayRange>({});
  const [verified, setVerified] = useState<AuditVerified>();
  const choose = (fields: AuditList) => setChosen({ ...chosen, ...fields });
  const narrowing = { ...chosen, ...instantsOf(days) };
  const filter = { ...narrowing, names: true };

  const { first, items, error, loadMore } = usePagedRpc("audit.list", { ...filter, limit: 100 });
  const entries = items.map((entry) => ({ ...entry, id: String(entry.seq) }));
  const rows = { key: JSON.stringify(filter), total: entries.length, offset: 0, items: entries, loading: !first };
  const selection = useSelection(rows);
  function targetOf({ action, target }: AuditEntry) {
    const name = (action === "move" || action === "project_merge") && projectNameIn(projects, target);
    return name ? logWords("into", { name }) : actors.find(({ value }) => value === target)?.label;
  }

  async function exportAs(ending: string, params: AuditExport) {
    const saved = await saveExport(`mempane-activity-${dayFromToday(0)}.${ending}`, "audit.export", params);
    if (saved) toast(t("exported", { count: saved.entries, path: saved.path }));
  }

  function body() {
    if (!first) return error && <LoadFailed error={error} />;
    if (entries.length === 0 && Object.values(narrowing).some(Boolean)) {
      return (
        <EmptyState icon={SearchX} title={t("noMatchTitle")}>
          <Button
            onClick={() => {
              setChosen({});
              setDays({});
            }}
          >
            {common("clearFilters")}
          </Button>
        </EmptyState>
      );
    }
    if (entries.length === 0) return <EmptyState icon={History} title={t("emptyTitle")} text={t("emptyText")} />;
    return (
      <RowList
        label={t("title")}
        rows={rows}
        selection={selection}
        heightOf={heightOf}
        onView={(_, last) => {
          if (last > entries.length - 20) loadMore();
        }}
      >
        {(entry) => <EntryRow entry={entry} target={targetOf(entry)} />}
      </RowList>
    );
  }

  return (
    <>
      <MainPane>
        <div className="pane-top">
          <PaneHead title={t("title")} note={t("note")}>
            <ActionButton action="activity.verify" run={async () => setVerified(await rpc("audit.verify", {}))} />
            <ActionMenu
              trigger={<Button icon={Download}>{t("export")}</Button>}
              items={{
                "activity.exportCsv": () => exportAs("csv", { format: "csv", filter }),
                "activity.exportJson": () => exportAs("json", { format: "json", filter }),
                "activity.exportSigned": () => exportAs("txt", { format: "json", signed: true }),
              }}
            />
          </PaneHead>
          {verified && (
            <Notice
              tone={verified.ok ? "good" : "danger"}
              alert
              action={<Button icon={X} label={common("close")} onClick={() => setVerified(undefined)} />}
            >
              {verified.ok
                ? t("intact", { count: verified.entries })
                : logWords("broken", { entry: verified.broken_at ?? "?" })}
            </Notice>
          )}
          <div className="chips">
            <FilterChip
              name={t("action")}
              options={actionOptions()}
              value={chosen.action}
              onChange={(action) => choose({ action: action as Action | undefined })}
            />
            <FilterChip
              name={common("agent")}
              options={actors}
              value={chosen.agent}
              onChange={(agent) => choose({ agent })}
            />
            <FilterChip
              name={common("project")}
              options={projectOptions(projects)}
              value={chosen.project}
              onChange={(project) => choose({ project })}
            />
            <SessionChip entries={items} value={chosen.session} onChange={(session) => choose({ session })} />
            <DayRangeChip range={days} onChange={setDays} />
            {chosen.memory && <RemovableChip label={t("oneMemory")} onRemove={() => choose({ memory: undefined })} />}
          </div>
        </div>
        {body()}
      </MainPane>
      <DetailPane key={selection.id}>
        {selection.item && <EntryDetail entry={selection.item} target={targetOf(selection.item)} onFilter={choose} />}
      </DetailPane>
    </>
  );
}
