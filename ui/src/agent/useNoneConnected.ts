import { useRpc } from "../api/hooks";

/** Undefined until it is known. An auditor is no assistant. */
export function useNoneConnected(): boolean | undefined {
  return useRpc("agent.list", {}).data?.items.every(({ revoked_at, grant }) => revoked_at || grant.access === "audit");
}
