import { hashKey, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { previousUnlessErased } from "../../api/erasures";
import type { Memory, Select, Sort } from "../../api/protocol";
import { rpc } from "../../api/rpc";
import type { Rows } from "../../parts/useSelection";
import { WINDOW, windowAround } from "./query";

const NONE: Memory[] = [];

/**
 * Loads the rows around the viewport with a single request, so that they are always consistent with each other.
 * One request is under way at a time: fast typing or scrolling skips ahead instead of queueing up.
 */
export function useMemoryRows(select: Select, sort: Sort | undefined) {
  const key = hashKey([select, sort]);
  const [viewed, setViewed] = useState({ key, offset: 0 });
  const wanted = { key, select, sort, offset: viewed.key === key ? viewed.offset : 0 };
  const [asked, setAsked] = useState(wanted);

  const { data, error, isFetching } = useQuery({
    queryKey: ["memory.list", asked.key, asked.offset],
    queryFn: async () => ({
      ...asked,
      page: await rpc("memory.list", { ...asked.select, sort: asked.sort, offset: asked.offset, limit: WINDOW }),
    }),
    placeholderData: previousUnlessErased,
  });
  if (!isFetching && (asked.key !== key || asked.offset !== wanted.offset)) setAsked(wanted);

  const shown = data ?? asked;
  const rows: Rows<Memory> = {
    key: shown.key,
    loading: data === undefined,
    outdated: shown.key !== key,
    offset: shown.offset,
    total: data?.page.total ?? 0,
    items: data?.page.items ?? NONE,
    async idsFrom(offset, limit) {
      const { items } = await rpc("memory.list", { ...shown.select, sort: shown.sort, offset, limit });
      return items.map(({ id }) => id);
    },
  };
  return {
    rows,
    /** What the rows on show match, which lags behind the search field. */
    select: shown.select,
    corrections: data?.page.corrections ?? [],
    loaded: data !== undefined,
    error,
    onView(first: number) {
      const offset = windowAround(first);
      if (viewed.key !== shown.key || viewed.offset !== offset) setViewed({ key: shown.key, offset });
    },
  };
}
