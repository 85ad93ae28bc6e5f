import type { ReactNode } from "react";
import { change } from "../api/hooks";
import type { Changed, Select } from "../api/protocol";
import { rpc } from "../api/rpc";
import { undoOf } from "../api/undo";
import { BATCH } from "../lib/collections";
import { openDialog } from "../parts/dialogs";
import { EraseDialog } from "../parts/EraseDialog";
import { toast, toastUnchanged } from "../parts/toasts";
import { stillThereAfterPause } from "../products/pausedHere";
import { words } from "./text";

const DONE = {
  "memory.pause": "paused",
  "memory.resume": "resumed",
  "memory.pin": "didPin",
  "memory.unpin": "didUnpin",
  "memory.make_rule": "madeRule",
  "memory.make_note": "madeNote",
  "memory.archive": "archived",
  "memory.unarchive": "broughtBack",
  "memory.renew": "broughtBack",
  "memory.confirm": "didConfirm",
  "memory.unconfirm": "didUnconfirm",
} as const;

type Done = (typeof DONE)[keyof typeof DONE] | "expiryChanged";

export async function changeWithUndo(method: keyof typeof DONE, select: Select) {
  await announce(await change(method, select), DONE[method]);
}

/** Says what changed and what could not come back, and offers the undo. */
export async function announce(reply: Changed, done: Done) {
  const out = new Set(reply.still_out);
  if (reply.changed === 0 && out.size === 0) return toastUnchanged();
  const count = done === "broughtBack" ? reply.changed - reply.ids.filter((id) => out.has(id)).length : reply.changed;
  const sentences = [
    count > 0 && words(done, { count }),
    out.size > 0 && (await whyStillOut([...out])),
    // The pause is made, and its undo must be offered even if this read fails.
    done === "paused" && (await stillThereAfterPause(reply.ids).catch(() => undefined)),
  ];
  toast(sentences.filter(Boolean).join(". "), undoOf(reply));
}

async function whyStillOut(ids: string[]): Promise<string> {
  const { items } = await rpc("memory.list", { ids: ids.slice(0, BATCH), limit: BATCH });
  const replaced = items.filter(({ state }) => state === "superseded").length;
  const cause = replaced === items.length ? "replaced" : replaced === 0 ? "retention" : "either";
  return words(`stillOut.${cause}`, { count: ids.length });
}

export function deleteMemories(select: Select, count: number, onErased?: () => unknown, note?: ReactNode) {
  openDialog(
    <EraseDialog
      title={words("deleteTitle", { count })}
      erase={(step) => change("memory.erase", { ...select, ...step })}
      onErased={onErased}
    >
      {note}
    </EraseDialog>,
  );
}
