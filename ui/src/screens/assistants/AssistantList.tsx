import { Bot, ChevronRight, Eye, Plug } from "lucide-react";
import { ClientDialog } from "../../agent/ClientDialogs";
import { useClients } from "../../agent/clients";
import { t as agentWords } from "../../agent/text";
import { useProjects } from "../../api/hooks";
import type { Agent } from "../../api/protocol";
import { dotted, formatAgo } from "../../i18n/format";
import { navigate } from "../../navigation/route";
import { Badge } from "../../parts/Badge";
import { Button } from "../../parts/Button";
import { openDialog } from "../../parts/dialogs";
import { EmptyState } from "../../parts/EmptyState";
import { MainPane, Section } from "../../parts/layout";
import { SafeText } from "../../parts/SafeText";
import { grantedProjects, statusLabel } from "./describe";
import { HookOffers } from "./HookOffers";
import { t } from "./text";

/** Those that are connected, those that could be, and those that were. */
export function AssistantList({ agents }: { agents: Agent[] }) {
  const found = useClients().data?.filter(({ installed, connected }) => installed && !connected) ?? [];
  const former = agents.filter(({ revoked_at }) => revoked_at);
  const current = agents.filter(({ revoked_at }) => !revoked_at);
  if (agents.length + found.length === 0)
    return <EmptyState icon={Bot} title={t("emptyTitle")} text={t("emptyText")} />;
  return (
    <MainPane>
      <div className="page">
        <div className="stack assistants-page">
          <HookOffers agents={agents} />
          {current.length > 0 && <Cards agents={current} />}
          {found.length > 0 && (
            <Section title={t("found")}>
              <ul className="assistants">
                {found.map((client) => (
                  <li key={client.client} className="assistant">
                    <span className="assistant-icon" data-tone="neutral">
                      <Plug />
                    </span>
                    <span className="grow">
                      <strong>{client.label}</strong>
                      <span className="hint">{t("foundText")}</span>
                    </span>
                    <Button
                      aria-label={agentWords("connectName", { name: client.label })}
                      onClick={() => openDialog(<ClientDialog client={client} />)}
                    >
                      {agentWords("connect")}
                    </Button>
                  </li>
                ))}
              </ul>
            </Section>
          )}
          {former.length > 0 && (
            <Section title={t("former")}>
              <Cards agents={former} />
            </Section>
          )}
        </div>
      </div>
    </MainPane>
  );
}

function Cards({ agents }: { agents: Agent[] }) {
  const projects = useProjects();
  return (
    <ul className="assistants">
      {agents.map((agent) => (
        <li key={agent.id}>
          <button
            type="button"
            className="assistant"
            onClick={() => navigate({ screen: "assistants", agent: agent.id })}
          >
            <span className="assistant-icon" data-tone={agent.revoked_at ? "neutral" : "good"}>
              {agent.grant.access === "audit" ? <Eye /> : <Bot />}
            </span>
            <span className="grow">
              <strong className="truncate">
                <SafeText text={agent.name} oneLine />
              </strong>
              <span className="hint truncate">
                {dotted(agentWords.word("access", agent.grant.access), grantedProjects(agent.grant, projects))}
              </span>
            </span>
            <span className="hint">
              {agent.last_seen_at ? t("seen", { when: formatAgo(agent.last_seen_at) }) : t("neverSeen")}
            </span>
            {!agent.revoked_at && <Badge {...statusLabel(agent)} />}
            <ChevronRight />
          </button>
        </li>
      ))}
    </ul>
  );
}
