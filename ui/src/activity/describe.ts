import { useIsOwner } from "../api/connection";
import { useRpc } from "../api/hooks";
import type { Action, AuditEntry } from "../api/protocol";
import { reveal } from "../lib/text";
import { actorName } from "../memory/describe";
import { reasonNames } from "../memory/reasonText";
import type { Label, Tone } from "../parts/Badge";
import type { Option } from "../parts/Menu";
import { t } from "./text";

/** In the order of the filter menu. */
const TONES = {
  read: "neutral",
  write: "neutral",
  hold: "attention",
  refuse: "danger",
  deny: "danger",
  approve: "good",
  reject: "danger",
  correct: "neutral",
  erase: "danger",
  purge: "neutral",
  duplicate: "neutral",
  supersede: "neutral",
  pause: "attention",
  resume: "neutral",
  pin: "neutral",
  unpin: "neutral",
  make_rule: "good",
  make_note: "neutral",
  move: "neutral",
  file: "neutral",
  archive: "neutral",
  unarchive: "neutral",
  confirm: "good",
  unconfirm: "neutral",
  set_expiry: "neutral",
  expire: "neutral",
  renew: "neutral",
  undo: "neutral",
  export: "neutral",
  project_create: "neutral",
  project_update: "neutral",
  project_pause: "attention",
  project_resume: "neutral",
  project_merge: "neutral",
  project_delete: "danger",
  agent_create: "neutral",
  agent_update: "neutral",
  agent_pause: "attention",
  agent_resume: "neutral",
  agent_revoke: "danger",
  pause_all: "attention",
  resume_all: "neutral",
  import: "neutral",
  session_write: "neutral",
  session_close: "neutral",
  session_erase: "danger",
  person_update: "neutral",
  restrict: "attention",
  unrestrict: "neutral",
  person_erase: "danger",
  request: "neutral",
  receipt: "good",
  policy: "attention",
  firm: "neutral",
  backup: "neutral",
  restore: "attention",
  key: "attention",
  settings: "neutral",
  change: "neutral",
} satisfies Record<Exclude<Action, "unknown">, Tone>;

export const actionOptions = (): Option[] =>
  Object.keys(TONES).map((value) => ({ value, label: t.word("name", value) }));

export function actionLabel(action: Action): Label {
  // An action that is not listed is that of a row that was tampered with.
  return { text: t.word("name", action), tone: (TONES as Partial<Record<Action, Tone>>)[action] ?? "danger" };
}

/** Any method can be denied, and those without words of their own are quoted. */
const codeName = (code: string) =>
  t.or(`method.${code}`, code.includes(".") ? t("command", { code }) : reasonNames.word("code", code));

/** The method of a read or a change, or the gate's reasons. */
export function codeNames({ codes }: AuditEntry): string {
  return [...new Set(codes)].map(codeName).join(", ");
}

/** Whoever can appear in the log. Auditors cannot list agents, and get those that wrote something. */
export function useActors(): Option[] {
  const isOwner = useIsOwner();
  const agents = useRpc("agent.list", isOwner ? {} : undefined).data?.items;
  const authors = useRpc("memory.facets", isOwner ? undefined : { all_projects: true }).data?.agents;
  return [
    ...["owner", "system", "import"].map((value) => ({ value, label: actorName(value, undefined) })),
    ...(agents ?? []).map(({ id, name }) => ({ value: id, label: reveal(name) })),
    ...(authors ?? [])
      .filter(({ value }) => value !== "owner" && value !== "import")
      .map(({ value, label }) => ({ value, label: actorName(value, label) })),
  ];
}
