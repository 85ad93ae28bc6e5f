import { hasKey } from "../api/errors";
import { common } from "../i18n/common";
import { errorText } from "../i18n/errors/errorText";
import { createStore } from "../lib/store";

export interface Toast {
  text: string;
  failed?: boolean;
  cancelled?: boolean;
  undo?: () => Promise<unknown>;
  /** The change that could still be undone when this toast took its place. */
  earlier?: Toast;
  /** It is on show again, because what came after it was undone. */
  uncovered?: true;
  /** It has a memory's text, which must not outlast an erasure. */
  quoting?: true;
}

export const currentToast = createStore<Toast | undefined>(undefined);

function undoable(): Toast | undefined {
  const current = currentToast.get();
  return current?.undo ? current : current?.earlier;
}

export function toast(text: string, undo?: Toast["undo"]) {
  currentToast.set({ text, undo, earlier: undoable() });
}

export function toastQuoting(text: string, undo: Toast["undo"]) {
  currentToast.set({ text, undo, earlier: undoable(), quoting: true });
}

function withoutQuoting(toast: Toast | undefined): Toast | undefined {
  if (!toast) return undefined;
  const earlier = withoutQuoting(toast.earlier);
  if (toast.quoting) return earlier;
  return earlier === toast.earlier ? toast : { ...toast, earlier };
}

export function dropQuotingToasts() {
  currentToast.set(withoutQuoting(currentToast.get()));
}

/** For a command that changed nothing. Most often it repeats the last one, whose undo matters more. */
export function toastUnchanged(text = common("unchanged")) {
  const current = currentToast.get();
  if (current?.undo) currentToast.set({ ...current });
  else toast(text);
}

/** A mere message gives way to the undo that it covered. */
export function dismissToast() {
  const current = currentToast.get();
  currentToast.set(current?.undo ? undefined : current?.earlier);
}

/** Takes back the latest change, and then offers the one before it. */
export async function undoLatest() {
  const latest = undoable();
  if (!latest) return;
  currentToast.set(undefined);
  try {
    await latest.undo?.();
  } catch (error) {
    // Whoever declines the change to a file may still want it later.
    if (hasKey(error, "cancelled")) return currentToast.set(latest);
    throw error;
  }
  if (currentToast.get()) return;
  currentToast.set(latest.earlier ? { ...latest.earlier, uncovered: true } : { text: common("undone") });
}

/** What a person cancelled has not failed. */
export function toastFailure(error: unknown) {
  const cancelled = hasKey(error, "cancelled");
  currentToast.set({ text: errorText(error), failed: !cancelled || undefined, cancelled, earlier: undoable() });
}

/** Runs what a person asked for, and tells them if it fails. */
export async function attempt(run: () => unknown): Promise<void> {
  try {
    await run();
  } catch (error) {
    toastFailure(error);
  }
}
