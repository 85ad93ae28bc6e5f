import { hashKey, useQuery } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { previousUnlessErased } from "../../api/erasures";
import type { Memory, Select, Sort } from "../../api/protocol";
import { rpc } from "../../api/rpc";
import { BATCH } from "../../lib/collections";
import type { Rows } from "../../parts/useSelection";
import { grouped, type Grouping } from "./grouping";
import { WINDOW, windowAround } from "./query";

const NONE: Memory[] = [];

/**
 * Loads the rows around the viewport with a single request, so that they are always consistent with each other.
 * One request is under way at a time: fast typing or scrolling skips ahead instead of queueing up.
 * The service cannot sort by group, so a list is grouped only if one request can load all of it.
 */
export function useMemoryRows(select: Select, sort: Sort | undefined, grouping: Grouping, stored: number) {
  const key = hashKey([select, sort, grouping]);
  const [viewed, setViewed] = useState({ key, offset: 0 });
  const [asked, setAsked] = useState({
    key,
    select,
    sort,
    grouping,
    offset: 0,
    whole: grouping !== "none" && stored <= BATCH,
  });

  const { data, error, isFetching } = useQuery({
    queryKey: ["memory.list", asked.key, asked.offset, asked.whole],
    queryFn: async () => ({
      ...asked,
      page: await rpc("memory.list", {
        ...asked.select,
        sort: asked.sort,
        offset: asked.offset,
        limit: asked.whole ? BATCH : WINDOW,
      }),
    }),
    placeholderData: previousUnlessErased,
  });
  const total = data?.key === key ? data.page.total : undefined;
  const whole =
    grouping !== "none" && (total === undefined ? (asked.key === key ? asked.whole : stored <= BATCH) : total <= BATCH);
  const offset = !whole && viewed.key === key ? viewed.offset : 0;
  if (!isFetching && (asked.key !== key || asked.offset !== offset || asked.whole !== whole)) {
    setAsked({ key, select, sort, grouping, offset, whole });
  }

  const groups = useMemo(() => {
    const complete = data && data.page.items.length === data.page.total;
    return complete && data.grouping !== "none" ? grouped(data.page.items, data.grouping) : undefined;
  }, [data]);
  const shown = data ?? asked;
  const rows: Rows<Memory> = {
    key: shown.key,
    loading: data === undefined,
    outdated: shown.key !== key,
    offset: shown.offset,
    total: data?.page.total ?? 0,
    items: groups?.items ?? data?.page.items ?? NONE,
    async idsFrom(offset, limit) {
      const { items } = await rpc("memory.list", { ...shown.select, sort: shown.sort, offset, limit });
      return items.map(({ id }) => id);
    },
  };
  return {
    rows,
    /** What the rows on show match, which lags behind the search field. */
    select: shown.select,
    grouping: groups ? shown.grouping : "none",
    groupOf: groups?.groupOf,
    corrections: data?.page.corrections ?? [],
    loaded: data !== undefined,
    error,
    onView(first: number) {
      const offset = windowAround(first);
      if (viewed.key !== shown.key || viewed.offset !== offset) setViewed({ key: shown.key, offset });
    },
  };
}
