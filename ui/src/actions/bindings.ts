import { useLayoutEffect, useRef } from "react";
import { role, useIsOwner } from "../api/connection";
import { keysOf } from "../lib/collections";
import { anyDialogOpen } from "../parts/dialogs";
import { attempt } from "../parts/toasts";
import { absorbEchoes, isEcho } from "./echo";
import { chordOf } from "./keys";
import { type ActionId, actions } from "./table";

export type Run = () => unknown;
export type Bindings = Partial<Record<ActionId, Run | false>>;

const mounted = new Set<{ current: Bindings }>();

export function mayUse(id: ActionId, isOwner = role.get() === "owner"): boolean {
  return isOwner || !actions[id].writes;
}

export function useMayUse(id: ActionId): boolean {
  return mayUse(id, useIsOwner());
}

/** Makes actions available to shortcuts and the palette while the calling component is mounted. */
export function useActions(bindings: Bindings) {
  const latest = useRef(bindings);
  useLayoutEffect(() => {
    latest.current = bindings;
  });
  useLayoutEffect(() => {
    mounted.add(latest);
    return () => void mounted.delete(latest);
  }, []);
}

function handlerOf(id: ActionId): Run | undefined {
  if (!mayUse(id)) return undefined;
  return [...mounted].map(({ current }) => current[id]).findLast((run) => typeof run === "function");
}

export function availableActions(): ActionId[] {
  return keysOf(actions).filter(handlerOf);
}

export function runAction(id: ActionId) {
  const run = handlerOf(id);
  if (run) void attempt(() => absorbEchoes(run));
}

/** The chords that keep their meaning while a text field has the focus. */
const WHILE_TYPING = /^(mod\+[kqf,\d]|F\d)$/;

/** The press as a chord, unless it belongs to a dialog, a menu or a text field. */
export function shortcutOf(event: KeyboardEvent): string | undefined {
  if (event.defaultPrevented || event.isComposing || anyDialogOpen()) return undefined;
  const target = event.target instanceof Element ? event.target : document.body;
  if (target.closest("[role=menu], [role=dialog]")) return undefined;
  const chord = chordOf(event);
  const typing = target.closest("input:not([type=checkbox]), textarea, select");
  return typing && !WHILE_TYPING.test(chord) ? undefined : chord;
}

export function runShortcut(event: KeyboardEvent) {
  const chord = shortcutOf(event);
  const id = chord && availableActions().find((candidate) => actions[candidate].keys?.includes(chord));
  if (!id) return;
  event.preventDefault();
  // A key that is held or pressed twice must not approve or pause one row after another.
  const { moves, writes } = actions[id];
  const unmeant = event.repeat || (writes && id !== "app.undo" && isEcho());
  if (moves || !unmeant) runAction(id);
}
