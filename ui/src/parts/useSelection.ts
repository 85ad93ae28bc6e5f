import { useRef, useState } from "react";
import { common } from "../i18n/common";
import { BATCH, toggled } from "../lib/collections";

/** The loaded part of a list. */
export interface Rows<T> {
  /** Changes when this is another list, such as the result of another search. */
  key: string;
  total: number;
  offset: number;
  items: T[];
  /** The first rows have not arrived yet. */
  loading?: boolean;
  /** Another list, such as the result of a longer query, is about to take its place. */
  outdated?: boolean;
  /** Fetches ids that are not loaded. A list that has it may lack the current row and still keep it selected. */
  idsFrom?: (offset: number, count: number) => Promise<string[]>;
}

interface State {
  key: string;
  /** The selection follows this id, so that rows arriving above it do not move it. */
  id?: string;
  index: number;
  /** How far the other end of a range is from `index`. */
  anchor: number;
  marked: string[] | "all";
}

export type Selection<T> = ReturnType<typeof useSelection<T & { id: string }>>;

export function useSelection<T extends { id: string }>(rows: Rows<T>, initialId?: string) {
  const [stored, setState] = useState<State>({ key: rows.key, id: initialId, index: 0, anchor: 0, marked: [] });
  const latestRange = useRef(0);
  const state = settle(stored, rows);
  if (state !== stored) setState(state);

  const itemAt = (index: number) => rows.items[index - rows.offset];
  const item = rows.items.find(({ id }) => id === state.id);
  const clamp = (index: number) => Math.max(0, Math.min(rows.total - 1, index));
  const { marked } = state;

  function moveTo(target: number) {
    const index = clamp(target);
    latestRange.current++;
    setState({ key: rows.key, id: itemAt(index)?.id, index, anchor: 0, marked: [] });
  }

  async function extendTo(target: number) {
    const index = clamp(target);
    const other = clamp(state.index + state.anchor);
    const [first, count] = [Math.min(index, other), Math.abs(index - other) + 1];
    if (count > BATCH) throw new Error(common("rangeTooLong"));
    const request = ++latestRange.current;
    const ids =
      itemAt(index) && itemAt(other)
        ? rows.items.slice(first - rows.offset, first - rows.offset + count).map(({ id }) => id)
        : ((await rows.idsFrom?.(first, count)) ?? []);
    if (request !== latestRange.current) return;
    setState({ key: rows.key, id: ids[index - first], index, anchor: other - index, marked: count > 1 ? ids : [] });
  }

  function toggle(index: number) {
    const id = itemAt(index)?.id;
    if (!id || marked === "all") return moveTo(index);
    const ids = toggled(marked.length === 0 && item ? [item.id] : marked, id);
    if (ids.length > 1) setState({ ...state, id, index, anchor: 0, marked: ids });
    else setState({ ...state, id: ids[0] ?? id, anchor: 0, marked: [] });
  }

  return {
    id: state.id,
    index: state.index,
    item,
    marked,
    /** How many rows a bulk action would reach; 0 when a single row is selected. */
    bulk: marked === "all" ? rows.total : marked.length,
    includes: (id: string) => marked === "all" || (marked.length > 0 ? marked.includes(id) : id === state.id),
    moveTo,
    extendTo,
    toggle,
    selectAll: () => setState({ ...state, marked: "all" }),
    clear: () => setState((now) => ({ ...now, anchor: 0, marked: [] })),
    /** Lets go of rows that have left the list, in favour of the one that took their place. */
    release: (ids: string[]) => setState((now) => without(now, new Set(ids))),
    /** Says where the selected row is, while it is not loaded. */
    locate: (id: string, index: number | undefined) =>
      setState((now) => (now.id === id && index !== undefined ? { ...now, index } : now)),
  };
}

export function without(state: State, gone: Set<string>): State {
  const id = state.id && gone.has(state.id) ? undefined : state.id;
  if (state.marked === "all") return { ...state, id };
  const left = state.marked.filter((marked) => !gone.has(marked));
  if (left.length > 1) return { ...state, id, marked: left };
  // The row that followed a range is now where that began.
  return { ...state, id: left[0] ?? id, index: state.index + Math.min(0, state.anchor), anchor: 0, marked: [] };
}

/** Brings the state in line with the rows. Returns the same object when it already is. */
export function settle(state: State, rows: Rows<{ id: string }>): State {
  if (state.key !== rows.key) return settle({ key: rows.key, index: 0, anchor: 0, marked: [] }, rows);
  if (rows.loading) return state;
  const { marked } = state;
  if (marked === "all" && rows.total === 0) return settle({ ...state, marked: [] }, rows);
  if (marked !== "all" && marked.length > 0 && !rows.idsFrom) {
    const present = new Set(rows.items.map(({ id }) => id));
    const gone = marked.filter((id) => !present.has(id));
    if (gone.length > 0) return settle(without(state, new Set(gone)), rows);
  }
  const found = rows.items.findIndex(({ id }) => id === state.id);
  if (found >= 0) return found + rows.offset === state.index ? state : { ...state, index: found + rows.offset };
  if (state.id && rows.idsFrom) return state;
  const index = Math.max(0, Math.min(state.index, rows.total - 1));
  const id = rows.items[index - rows.offset]?.id;
  return id === state.id && index === state.index ? state : { ...state, id, index };
}
