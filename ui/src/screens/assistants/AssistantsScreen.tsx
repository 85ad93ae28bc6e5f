import "./assistants.css";
import { useState } from "react";
import { ActionButton } from "../../actions/ActionButton";
import { connectAgent } from "../../agent/ConnectDialog";
import { useIsOwner } from "../../api/connection";
import { useProjects, useRpc } from "../../api/hooks";
import type { Agent, Project } from "../../api/protocol";
import { t as fileWords } from "../../files/text";
import { formatNumber } from "../../i18n/format";
import type { Route, ScreenProps } from "../../navigation/route";
import { LoadFailed } from "../../parts/EmptyState";
import { PaneHead } from "../../parts/layout";
import { type Tab, TabbedPage } from "../../parts/TabbedPage";
import { AssistantList } from "./AssistantList";
import { AssistantPage } from "./AssistantPage";
import { isServed, reaches } from "./describe";
import { FilesTab } from "./files/FilesTab";
import { ChecksTab } from "./question/ChecksTab";
import { SessionsTab } from "./sessions/SessionsTab";
import { t } from "./text";

/** Auditors cannot list the assistants. */
const useAgents = () => useRpc("agent.list", useIsOwner() ? {} : undefined);

export function ConnectedCount() {
  const count = useAgents().data?.items.filter(({ connections }) => connections > 0).length;
  if (!count) return null;
  return (
    <span className="online" title={t("connected", { count })}>
      <span aria-hidden>{formatNumber(count)}</span>
      <span className="visually-hidden">{t("connected", { count })}</span>
    </span>
  );
}

/** A question can be asked for without saying of whom. */
function agentFor(route: Route, agents: Agent[], project: Project | undefined): Agent | undefined {
  const named = agents.find(({ id }) => id === route.agent);
  if (named || route.tab !== "question") return named;
  const served = agents.filter(isServed);
  return served.find((agent) => project && reaches(agent, project)) ?? served[0];
}

export function AssistantsScreen({ route }: ScreenProps) {
  const isOwner = useIsOwner();
  const project = useProjects().find(({ id }) => id === route.project);
  const { data, error, isFetched } = useAgents();
  // An erasure clears the list for a moment, which must not close the page of the assistant.
  const [agents, setAgents] = useState(data?.items);
  if (data && data.items !== agents) setAgents(data.items);
  if (isOwner && !agents) return isFetched && error ? <LoadFailed error={error} /> : null;
  const agent = agentFor(route, agents ?? [], project);
  return agent ? (
    <AssistantPage key={agent.id} agent={agent} route={route} />
  ) : (
    <AllAssistants agents={agents ?? []} route={route} />
  );
}

type AllTab = "all" | "sessions" | "files" | "checks";

function AllAssistants({ agents, route }: { agents: Agent[]; route: Route }) {
  const isOwner = useIsOwner();
  const sessions: Tab<AllTab> = { value: "sessions", label: t("tab.sessions") };
  const tabs: Tab<AllTab>[] = isOwner
    ? [
        { value: "all", label: t("tab.all") },
        sessions,
        { value: "files", label: fileWords("title") },
        { value: "checks", label: t("tab.checks") },
      ]
    : [sessions];
  const [tab, setTab] = useState(
    tabs.find(({ value }) => value === route.tab)?.value ?? (isOwner ? "all" : "sessions"),
  );
  const head = (
    <PaneHead title={t("title")} note={t("note")}>
      <ActionButton action="agent.create" tone={tab === "all" ? "primary" : undefined} run={connectAgent} />
    </PaneHead>
  );
  return (
    <TabbedPage head={head} tabs={tabs} value={tab} onChange={setTab}>
      {tab === "all" && <AssistantList agents={agents} />}
      {tab === "sessions" && <SessionsTab />}
      {tab === "files" && <FilesTab path={route.file} />}
      {tab === "checks" && <ChecksTab />}
    </TabbedPage>
  );
}
