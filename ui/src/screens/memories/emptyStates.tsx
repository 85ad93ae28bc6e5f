import { Library, ListFilter, Pause, Plug, Plus, SearchX } from "lucide-react";
import { actionName } from "../../actions/table";
import { connectAgent } from "../../agent/ConnectDialog";
import { useIsOwner } from "../../api/connection";
import type { Facets, Project } from "../../api/protocol";
import { dotted, formatDate, formatNumber } from "../../i18n/format";
import { firstLine } from "../../lib/text";
import { words } from "../../memory/text";
import { Button } from "../../parts/Button";
import { EmptyState } from "../../parts/EmptyState";
import { t } from "./text";

export function NoMemories({ project, onAdd }: { project: Project | undefined; onAdd: () => void }) {
  const isOwner = useIsOwner();
  if (project?.paused) return <EmptyState icon={Pause} title={t("emptyPausedTitle")} text={t("emptyPausedText")} />;
  return (
    <EmptyState icon={Library} title={t("emptyTitle")} text={t(project?.personal ? "emptyPersonal" : "emptyText")}>
      {isOwner && (
        <Button icon={Plug} onClick={connectAgent}>
          {actionName("agent.create")}
        </Button>
      )}
      {isOwner && (
        <Button icon={Plus} onClick={onAdd}>
          {actionName("memory.add")}
        </Button>
      )}
    </EmptyState>
  );
}

interface NoMatchesProps {
  query: string | undefined;
  asOf: string | undefined;
  /** The matches that the filters hide. */
  outside: Facets | undefined;
  onWiden: (() => void) | undefined;
  onReset: () => void;
}

export function NoMatches({ query, asOf, outside, onWiden, onReset }: NoMatchesProps) {
  if (outside) {
    const states = outside.states.map(({ value, count }) => `${words.word("state", value)}: ${formatNumber(count)}`);
    return (
      <EmptyState icon={ListFilter} title={t("outside", { count: outside.total })} text={dotted(...states)}>
        <Button onClick={onWiden}>{t("dropFilters")}</Button>
        <Button onClick={onReset}>{t("showEverything")}</Button>
      </EmptyState>
    );
  }
  const filtered = asOf ? t("noMatchThen", { day: formatDate(asOf) }) : t("noMatchFilter");
  return (
    <EmptyState
      icon={SearchX}
      title={t("noMatchTitle")}
      text={query ? t("noMatchQuery", { query: firstLine(query, 60) }) : filtered}
    >
      {query && onWiden && <Button onClick={onWiden}>{t("dropFilters")}</Button>}
      <Button onClick={onReset}>{t("showEverything")}</Button>
    </EmptyState>
  );
}
