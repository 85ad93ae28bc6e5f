import { Bot } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ActionButton } from "../../actions/ActionButton";
import { connectAgent } from "../../agent/ConnectDialog";
import { t as agentWords } from "../../agent/text";
import { useProjects, useRpc } from "../../api/hooks";
import { t as fileWords } from "../../files/text";
import { dotted, formatAgo } from "../../i18n/format";
import type { ScreenProps } from "../../navigation/route";
import { ToggleChip } from "../../parts/chips";
import { EmptyState, LoadFailed } from "../../parts/EmptyState";
import { DetailPane, MainPane, PaneHead } from "../../parts/layout";
import { Row, RowList } from "../../parts/RowList";
import { SafeText } from "../../parts/SafeText";
import { useSelection } from "../../parts/useSelection";
import { AgentDetail } from "./AgentDetail";
import { grantedProjects, statusLabel } from "./describe";
import { FilesTab } from "./FilesTab";
import { HookOffers } from "./HookOffers";
import { t } from "./text";

export function ConnectedCount() {
  const count = useRpc("agent.list", {}).data?.items.filter(({ connections }) => connections > 0).length;
  return count ? t("connected", { count }) : null;
}

export function AgentsScreen({ route }: ScreenProps) {
  const [chosen, setOnFiles] = useState<boolean>();
  const onFiles = chosen ?? !!route.files;
  // Each tab draws them anew, so the one that was pressed takes the focus again.
  const tabs = (
    <div className="buttons">
      <ToggleChip label={t("title")} on={!onFiles} autoFocus={chosen === false} onClick={() => setOnFiles(false)} />
      <ToggleChip label={fileWords("title")} on={onFiles} autoFocus={chosen} onClick={() => setOnFiles(true)} />
    </div>
  );
  return onFiles ? <FilesTab tabs={tabs} path={route.files?.path} /> : <AgentsTab tabs={tabs} first={route.agent} />;
}

function AgentsTab({ tabs, first }: { tabs: ReactNode; first: string | undefined }) {
  const projects = useProjects();
  const { data, error } = useRpc("agent.list", {});
  const items = (data?.items ?? []).toSorted((a, b) => Number(!!a.revoked_at) - Number(!!b.revoked_at));
  const rows = { key: "agents", total: items.length, offset: 0, items };
  const selection = useSelection(rows, first);
  const connect = <ActionButton action="agent.create" tone="primary" run={connectAgent} />;
  return (
    <>
      <MainPane>
        <div className="pane-top">
          <PaneHead title={t("title")} note={t("note")}>
            {items.length > 0 && connect}
          </PaneHead>
          {tabs}
          <HookOffers agents={items} />
        </div>
        {!data && error && <LoadFailed error={error} />}
        {data && items.length === 0 && (
          <EmptyState icon={Bot} title={t("emptyTitle")} text={t("emptyText")}>
            {connect}
          </EmptyState>
        )}
        {items.length > 0 && (
          <RowList label={t("title")} rows={rows} selection={selection}>
            {(agent) => (
              <Row
                title={<SafeText text={agent.name} oneLine />}
                dimmed={!!agent.revoked_at}
                badge={statusLabel(agent)}
                facts={dotted(agentWords.word("access", agent.grant.access), grantedProjects(agent.grant, projects))}
                end={{ text: agent.last_seen_at ? t("seen", { when: formatAgo(agent.last_seen_at) }) : t("neverSeen") }}
              />
            )}
          </RowList>
        )}
      </MainPane>
      {selection.item && (
        <DetailPane>
          <AgentDetail agent={selection.item} />
        </DetailPane>
      )}
    </>
  );
}
