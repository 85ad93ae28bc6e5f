import type { Filter, Select, State } from "../../api/protocol";
import { type DayRange, instantsOf } from "../../lib/days";
import { SOON } from "../../memory/lifetime";
import type { Preset } from "../../navigation/route";

export type View = State | "served" | "expiring" | "paused" | "pinned" | "rules" | "all";

/** What the chips under the search field narrow the list to. */
export interface Narrowing {
  view: View;
  filter: Filter;
  days: DayRange;
  preset?: Preset;
}

export const EVERYTHING: Narrowing = { view: "all", filter: {}, days: {} };

export const isMemoryId = (typed: string) => /^mem_[0-9a-f]{16}$/.test(typed.trim());

function viewFilter(view: View, now: number): Filter {
  switch (view) {
    case "all":
      return {};
    case "served":
      return { served: true };
    case "paused":
      return { paused: true };
    case "pinned":
      return { pinned: true };
    case "rules":
      return { rule: true };
    case "expiring":
      return { state: "active", expires_before: new Date(now + SOON).toISOString() };
    default:
      return { state: view };
  }
}

export function selectOf(
  project: string | undefined,
  { view, filter, days, preset }: Narrowing,
  typed: string,
  now: number,
): Select {
  const { after, before } = instantsOf(days);
  const query = typed.trim();
  return {
    ...(project ? { project } : { all_projects: true }),
    ...(query && { query, fuzzy: true }),
    ...(preset?.ids && { ids: preset.ids }),
    filter: {
      ...preset?.filter,
      ...filter,
      ...viewFilter(view, now),
      created_after: after ?? preset?.filter?.created_after,
      created_before: before ?? preset?.filter?.created_before,
    },
  };
}

/** Leaves out what is written from now on. That also gives erasing, which takes no empty filter, one. */
export function asOf(select: Select, now: Date): Select {
  const chosen = select.filter?.created_before;
  const created_before = chosen && new Date(chosen) < now ? chosen : now.toISOString();
  return { ...select, filter: { ...select.filter, created_before } };
}

const STEP = 40;
const MARGIN = 25;
export const WINDOW = 130;

/** Where the loaded rows start, so that some lie ready on both sides of those on show. */
export function windowAround(firstShown: number): number {
  return Math.max(0, Math.floor(firstShown / STEP) * STEP - MARGIN);
}
