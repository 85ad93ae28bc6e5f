import type { AuditList, Filter, PersonRecord } from "../api/protocol";
import { createStore } from "../lib/store";

export type ScreenId =
  | "about"
  | "overview"
  | "people"
  | "requests"
  | "findings"
  | "memories"
  | "review"
  | "activity"
  | "agents"
  | "sessions"
  | "recall"
  | "import"
  | "settings"
  | "project"
  | "welcome";

/** The memories behind a figure or a finding. */
export interface Preset {
  name: string;
  filter?: Filter;
  ids?: string[];
}

/** A screen, and what it starts with. */
export interface Route {
  screen: ScreenId;
  project?: string;
  memory?: string;
  review?: string;
  agent?: string;
  /** Opens the managed files, at one of them. */
  files?: { path?: string };
  /** The project whose review items are listed. */
  reviewOf?: string;
  person?: PersonRecord;
  request?: string;
  preset?: Preset;
  filter?: Filter;
  /** What to call the filter's value, when that is an id. */
  filterName?: string;
  activity?: Pick<AuditList, "memory" | "agent" | "session">;
}

export interface ScreenProps {
  route: Route;
}

/** Each visit starts its screen afresh. */
export const visit = createStore<{ route?: Route; number: number }>({ number: 0 });

export function navigate(route: Route) {
  visit.set({ route, number: visit.get().number + 1 });
}
