import { useRpc } from "../api/hooks";

export function useOpenRequests() {
  return useRpc("request.list", {}).data?.items.filter(({ outcome }) => !outcome) ?? [];
}
