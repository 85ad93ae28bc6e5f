import { useClients } from "../agent/clients";
import { formatList } from "../i18n/format";

/** Turns the names that `mempane connect` has for clients into those that people know. */
export function useClientNames(): (clients: string[]) => string {
  const known = useClients().data;
  return (clients) => formatList(clients.map((name) => known?.find(({ client }) => client === name)?.label ?? name));
}
