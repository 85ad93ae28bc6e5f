import { useQuery } from "@tanstack/react-query";
import { type ClientStanding, shell } from "../api/bridge";
import { cache, refresh } from "../api/cache";
import type { AgentCreate } from "../api/protocol";
import { rpc } from "../api/rpc";

/** The MCP clients that Mempane can set up. The key makes an event about agents read them again. */
export const useClients = () => useQuery({ queryKey: ["agent.clients"], queryFn: shell.clients });

/** With a grant it connects the client, and without one it disconnects it. Returns its agent, once that is listed. */
export async function configure({ client }: ClientStanding, grant: AgentCreate | null) {
  await shell.connectClient(client, grant, false).finally(() => refresh());
  await cache.fetchQuery({ queryKey: ["agent.list", {}], queryFn: () => rpc("agent.list", {}), staleTime: 0 });
  return (await shell.clients()).find((standing) => standing.client === client)?.agent ?? undefined;
}

export function useConfigChange({ client, label }: ClientStanding, connecting: boolean) {
  // The lines are the same for every grant, because the grant lives in the store.
  const grant: AgentCreate | null = connecting ? { name: label, access: "write" } : null;
  return useQuery({
    queryKey: ["config-change", client, connecting],
    queryFn: () => shell.connectClient(client, grant, true),
    staleTime: "static",
  });
}
