// After an erasure, no reply from before it is kept, whichever method gave it.
import type { Query } from "@tanstack/react-query";
import { useState } from "react";
import { createStore, useStore } from "../lib/store";
import { cache } from "./cache";

/** In milliseconds: how long an old reply stays on show for its successor, so that the window does not flicker. */
const GRACE = 1000;

const lastErasure = createStore(0);

/** Those that are being read again, and whether another erasure has come meanwhile. */
const replacing = new Map<Query, { again: boolean }>();

export function clearReplies() {
  lastErasure.set(Date.now());
  for (const query of cache.getQueryCache().getAll()) {
    const underWay = replacing.get(query);
    if (underWay) underWay.again = true;
    else void replace(query);
  }
}

/** One read at a time for each, so that a stream of erasures cannot keep restarting a long search. */
async function replace(query: Query) {
  const underWay = { again: true };
  replacing.set(query, underWay);
  await query.cancel({ revert: true });
  while (underWay.again) {
    underWay.again = false;
    await readAgainOrDrop(query);
  }
  replacing.delete(query);
}

async function readAgainOrDrop(query: Query) {
  const { dataUpdateCount } = query.state;
  function dropIfOld() {
    if (query.state.dataUpdateCount !== dataUpdateCount || query.state.data === undefined) return;
    query.setState({ data: undefined, status: query.state.error ? "error" : "pending" });
  }
  const timer = setTimeout(dropIfOld, GRACE);
  // Whoever shows the query shows its error.
  if (query.isActive()) await query.fetch().catch(() => {});
  clearTimeout(timer);
  dropIfOld();
}

/** A `placeholderData` that shows the last reply while the next one loads, unless it is from before an erasure. */
export function previousUnlessErased<T>(data: T | undefined, query?: { state: { dataUpdatedAt: number } }) {
  return query && query.state.dataUpdatedAt >= lastErasure.get() ? data : undefined;
}

/** For what a component was handed, and cannot read again. */
export function useErasedSinceMount(): boolean {
  const [atMount] = useState(lastErasure.get);
  return useStore(lastErasure) !== atMount;
}
