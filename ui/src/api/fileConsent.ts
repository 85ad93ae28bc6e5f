// Before a command changes a file of instructions, the owner sees the difference and agrees.
import { sameJson } from "../lib/collections";
import { createStore } from "../lib/store";
import { type Method, type Params, shell } from "./bridge";
import { ERRORS, type FileChange, type Methods, type RpcError } from "./protocol";

type Command = { [M in Method]: Methods[M]["kind"] extends "command" ? M : never }[Method];

/** Those that can bear on a line. Not `files.remove`, whose difference may be a secret, and which asks by itself. */
const REHEARSED: Record<Extract<Command, `memory.${string}`>, true> & Partial<Record<Method, true>> = {
  "about.settle": true,
  "change.undo": true,
  "gate.block_source": true,
  "memory.archive": true,
  "memory.confirm": true,
  "memory.correct": true,
  "memory.make_note": true,
  "memory.make_rule": true,
  "memory.move": true,
  "memory.pause": true,
  "memory.pin": true,
  "memory.renew": true,
  "memory.restore": true,
  "memory.resume": true,
  "memory.set_expiry": true,
  "memory.unarchive": true,
  "memory.unconfirm": true,
  "memory.unpin": true,
  "memory.write": true,
  "person.merge": true,
  "person.split": true,
  "person.tag": true,
  "project.merge": true,
  "project.update": true,
  "review.decide": true,
  "subject.restrict": true,
};

const DECLINED: RpcError = { code: "conflict", key: "cancelled", args: {}, message: ERRORS.cancelled };

/** Puts the question on the screen. The window sets it when it starts. */
export const askOwner = createStore<(changes: FileChange[]) => Promise<boolean>>(async () => false);

/** What the call would change in files of instructions, unless the owner was `shown` all of it. */
export async function unseenChanges<M extends Method>(method: M, params: Params<M>, shown: FileChange[]) {
  if (!REHEARSED[method]) return [];
  const { items } = await shell.call("files.preview", { method, params });
  const changes = items.filter(({ kind }) => kind === "instructions");
  return changes.every((change) => shown.some((other) => sameJson(change, other))) ? [] : changes;
}

export async function requireConsent(changes: FileChange[]) {
  if (!(await askOwner.get()(changes))) return Promise.reject(DECLINED);
}
