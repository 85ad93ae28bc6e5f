import { useEffect, useEffectEvent } from "react";
import { useRpc } from "../../api/hooks";
import type { Memory, Select } from "../../api/protocol";
import { rpc } from "../../api/rpc";
import { BATCH } from "../../lib/collections";
import { type Rows, useSelection } from "../../parts/useSelection";

/**
 * The selection in a list that is loaded only in part. A selected row that is not loaded may be scrolled out of
 * sight or may have left the list, and only the service knows which.
 */
export function useListSelection(rows: Rows<Memory>, select: Select, target: string | undefined) {
  const selection = useSelection(rows, target);
  const { id, marked } = selection;
  const loaded = new Set(rows.items.map((row) => row.id));
  const selected = new Set([...(id ? [id] : []), ...(marked === "all" ? [] : marked)]);
  const unseen = [...selected].filter((one) => !loaded.has(one)).slice(0, BATCH);

  const asks = unseen.length > 0 && !rows.loading;
  const listed = useRpc("memory.list", asks ? { ...select, ids: unseen, limit: BATCH } : undefined).data?.items;
  const outside = (one: string) => select.ids?.includes(one) === false || !listed?.some((row) => row.id === one);
  const departed = listed ? unseen.filter(outside) : [];
  useEffect(() => {
    if (departed.length > 0) selection.release(departed);
  });

  const locate = useEffectEvent(async (wanted: string) => selection.locate(wanted, await positionOf(wanted, select)));
  useEffect(() => {
    // A target that is gone is released above, so a failure here leaves nothing to say.
    if (target) locate(target).catch(() => {});
  }, [target]);
  return selection;
}

const PAGE = 200;

/** In a list with the newest first, a memory is among the last of those that are no older than it. */
async function positionOf(id: string, select: Select): Promise<number | undefined> {
  const { created_at } = await rpc("memory.get", { id });
  const noOlder = { ...select, filter: { ...select.filter, created_after: created_at } };
  const { total } = await rpc("memory.list", { ...noOlder, limit: 1 });
  for (let end = total; end > 0; end -= PAGE) {
    const offset = Math.max(0, end - PAGE);
    const { items } = await rpc("memory.list", { ...select, offset, limit: PAGE });
    const index = items.findIndex((row) => row.id === id);
    if (index >= 0) return offset + index;
  }
  return undefined;
}
