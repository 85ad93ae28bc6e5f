import { Check, Pause } from "lucide-react";
import { useState } from "react";
import { ActionButton } from "../../actions/ActionButton";
import { ActionMenu } from "../../actions/ActionMenu";
import { AgentDialog } from "../../agent/AgentDialog";
import { DisconnectDialog } from "../../agent/ClientDialogs";
import { t as agentWords } from "../../agent/text";
import type { ClientStanding } from "../../api/bridge";
import { change, useProjects } from "../../api/hooks";
import type { Agent } from "../../api/protocol";
import { common } from "../../i18n/common";
import { formatMoment } from "../../i18n/format";
import { reveal } from "../../lib/text";
import { categoryName } from "../../memory/categories";
import { deleteMemories } from "../../memory/commands";
import { navigate } from "../../navigation/route";
import { Button } from "../../parts/Button";
import { openDialog } from "../../parts/dialogs";
import { Choice, SwitchField } from "../../parts/fields";
import { FormDialog } from "../../parts/FormDialog";
import { Card, Fact, Facts, MainPane } from "../../parts/layout";
import { Notice } from "../../parts/Notice";
import { toast } from "../../parts/toasts";
import { grantedProjects, isServed } from "./describe";
import { t } from "./text";

const eraseWritten = (agent: Agent) =>
  deleteMemories({ all_projects: true, filter: { agent: agent.id } }, agent.memories);

const limit = (values: string[] | undefined) => values && (reveal(values.join(", ")) || t("nothing"));

async function setReadOnly({ id, name }: Agent, readOnly: boolean) {
  const set = (on: boolean) => change("agent.update", { id, access: on ? "read" : "write" });
  await set(readOnly);
  toast(t(readOnly ? "nowReads" : "nowWrites", { name }), () => set(!readOnly));
}

export function AccessTab({ agent, client }: { agent: Agent; client: ClientStanding | undefined }) {
  const { id, grant, revoked_at, unknown_categories: unknown = [] } = agent;
  const projects = useProjects();
  const revoke = !revoked_at && (() => openDialog(<RevokeDialog agent={agent} />));
  return (
    <MainPane>
      <div className="page access" tabIndex={0}>
        <div className="card">
          {isServed(agent) && (
            <SwitchField
              label={agentWords("readOnly")}
              hint={agentWords("readOnlyHint")}
              value={grant.access === "read"}
              onChange={(on) => setReadOnly(agent, on)}
            />
          )}
          {revoked_at && <Notice tone="neutral">{t("noAccess")}</Notice>}
          {agent.paused && !revoked_at && (
            <Notice tone="attention" icon={Pause}>
              {t("isPaused")}
            </Notice>
          )}
          {unknown.length > 0 && !revoked_at && (
            <Notice tone="attention">
              {t("unknownCategories", { count: unknown.length, names: unknown.map(categoryName).join(", ") })}
            </Notice>
          )}
        </div>
        <Card title={t(revoked_at ? "formerGrant" : "grant")}>
          <Facts>
            <Fact name={t("setUpIn")}>{client?.label}</Fact>
            <Fact name={agentWords("access")}>{agentWords.word("access", grant.access)}</Fact>
            <Fact name={agentWords("projects")}>{grantedProjects(grant, projects)}</Fact>
            <Fact name={agentWords("categories")}>{limit(grant.categories?.map(categoryName))}</Fact>
            <Fact name={agentWords("purposes")}>{limit(grant.purposes)}</Fact>
          </Facts>
          {(["review_all", "trust_procedures", "may_claim_record", "hook_sensitive"] as const)
            .filter((rule) => grant[rule])
            .map((rule) => (
              <p key={rule} className="input-row">
                <Check />
                {agentWords(rule)}
              </p>
            ))}
          {!revoked_at && (
            <div>
              <ActionButton action="agent.edit" run={() => openDialog(<AgentDialog agent={agent} />)} />
            </div>
          )}
        </Card>
        <Card title={t("record")}>
          <Facts>
            <Fact name={t("wrote")}>
              <Button
                tone="link"
                onClick={() => navigate({ screen: "memories", filter: { agent: id }, filterName: agent.name })}
              >
                {common("memories", { count: agent.memories })}
              </Button>
            </Fact>
            <Fact name={t("lastSeen")}>{agent.last_seen_at ? formatMoment(agent.last_seen_at) : t("neverSeen")}</Fact>
            <Fact name={t("created")}>{formatMoment(agent.created_at)}</Fact>
            <Fact name={t("status.revoked")}>{revoked_at && formatMoment(revoked_at)}</Fact>
          </Facts>
          <div>
            <Button tone="link" onClick={() => navigate({ screen: "activity", activity: { agent: id } })}>
              {t("showActivity")}
            </Button>
          </div>
        </Card>
        <div className="card">
          <div className="buttons">
            {client && (
              <ActionButton action="agent.disconnect" run={() => openDialog(<DisconnectDialog client={client} />)} />
            )}
            {client && <ActionMenu items={{ "agent.revoke": revoke }} />}
            {!client && revoke && <ActionButton action="agent.revoke" run={revoke} />}
            {revoked_at && agent.memories > 0 && (
              <Button tone="danger" onClick={() => eraseWritten(agent)}>
                {t("eraseWritten")}
              </Button>
            )}
          </div>
        </div>
      </div>
    </MainPane>
  );
}

function RevokeDialog({ agent }: { agent: Agent }) {
  const [erase, setErase] = useState(false);
  async function revoke() {
    await change("agent.revoke", { id: agent.id });
    toast(t("revoked", { name: agent.name }));
    if (erase) eraseWritten(agent);
  }
  return (
    <FormDialog title={t("revokeTitle", { name: agent.name })} submitLabel={t("revoke")} destroys onSubmit={revoke}>
      <p>{t("revokeText")}</p>
      {agent.memories > 0 && (
        <Choice label={t("alsoErase", { count: agent.memories })} checked={erase} onChange={setErase} />
      )}
    </FormDialog>
  );
}
