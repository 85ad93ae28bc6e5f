import type { AuditList, Filter, PersonRecord } from "../api/protocol";
import { createStore } from "../lib/store";

export type ScreenId =
  | "about"
  | "people"
  | "requests"
  | "office"
  | "findings"
  | "firm"
  | "memories"
  | "review"
  | "activity"
  | "assistants"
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

/** `files` and `checks` are about all assistants, `sessions` about one or all, and the rest about one. */
export type AssistantsTab = "gets" | "question" | "access" | "sessions" | "files" | "checks";

/** A screen, and what it starts with. */
export interface Route {
  screen: ScreenId;
  project?: string;
  memory?: string;
  review?: string;
  agent?: string;
  tab?: AssistantsTab;
  /** The path of a managed file. */
  file?: string;
  /** A question to try. */
  query?: string;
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
