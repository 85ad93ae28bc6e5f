import { useRpc } from "../../api/hooks";
import type { Facets } from "../../api/protocol";
import { useDebounced } from "../../lib/useDebounced";
import { EVERYTHING, selectOf } from "./query";

/** What a search finds without any filter. Nothing while it is being typed. */
export function useMatchesAnywhere(project: string | undefined, query: string | undefined): Facets | undefined {
  const settled = useDebounced(query, 350);
  return useRpc("memory.facets", query && query === settled ? selectOf(project, EVERYTHING, query, 0) : undefined).data;
}
