import { addHooks } from "../../agent/ClientDialogs";
import { lacksHooks, useClients } from "../../agent/clients";
import { t as agentWords } from "../../agent/text";
import type { Agent } from "../../api/protocol";
import { Button } from "../../parts/Button";
import { Notice } from "../../parts/Notice";

/** Upgrading installs no hook until the owner agrees. */
export function HookOffers({ agents }: { agents: Agent[] }) {
  const inUse = agents.filter(({ revoked_at }) => !revoked_at).map(({ id }) => id);
  const clients = useClients().data?.filter((client) => lacksHooks(client) && inUse.includes(client.agent ?? ""));
  return clients?.map((client) => (
    <Notice
      key={client.client}
      tone="attention"
      action={<Button onClick={() => addHooks(client)}>{agentWords("addHooks")}</Button>}
    >
      {agentWords("lacksHooks", { name: client.label })}
    </Notice>
  ));
}
