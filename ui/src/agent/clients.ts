import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ClientOptions, type ClientSetup, type ClientStanding, shell } from "../api/bridge";
import { cache, refresh } from "../api/cache";
import { rpc } from "../api/rpc";

/** The MCP clients that Mempane can set up. The key makes an event about agents read them again. */
export const useClients = () => useQuery({ queryKey: ["agent.clients"], queryFn: shell.clients });

export const lacksHooks = ({ connected, offers, chosen }: ClientStanding) => connected && offers.hooks && !chosen.hooks;

/** With a setup it connects the client, and without one it disconnects it. Returns its agent, once that is listed. */
export async function configure({ client }: ClientStanding, setup?: ClientSetup) {
  await shell.connectClient(client, setup, false).finally(() => refresh());
  await cache.fetchQuery({ queryKey: ["agent.list", {}], queryFn: () => rpc("agent.list", {}), staleTime: 0 });
  return (await shell.clients()).find((standing) => standing.client === client)?.agent ?? undefined;
}

/** What connecting with these options would change, or without any, disconnecting. */
export function useConfigChange({ client, label }: ClientStanding, options?: ClientOptions) {
  // The lines are the same for every grant, because the grant lives in the store.
  const setup: ClientSetup | undefined = options && { grant: { name: label, access: "write" }, options };
  return useQuery({
    queryKey: ["config-change", client, options],
    queryFn: () => shell.connectClient(client, setup, true),
    staleTime: "static",
    placeholderData: keepPreviousData,
  });
}
