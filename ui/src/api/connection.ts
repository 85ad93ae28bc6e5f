import { createStore, useStore } from "../lib/store";
import { type Connection, onShellEvent, shell } from "./bridge";
import { refreshAfter } from "./cache";
import { clearReplies } from "./erasures";
import type { Event, Role } from "./protocol";

export const connection = createStore<Connection>({ state: "connecting" });

/** Unset until the first connection. It outlasts a lost one, so that the screen and its drafts stay. */
export const role = createStore<Role | undefined>(undefined);

export function useIsOwner(): boolean {
  return useStore(role) === "owner";
}

/** Resolves once the service answers, or after `patience` milliseconds. */
export function whenConnected(patience: number): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(finish, patience);
    const unsubscribe = connection.subscribe(check);
    function finish() {
      clearTimeout(timer);
      unsubscribe();
      resolve();
    }
    function check() {
      if (connection.get().state === "connected") finish();
    }
    check();
  });
}

function update(next: Connection) {
  // Each retry passes through "connecting": the last error stays on show instead of flickering.
  if (next.state === "connecting" && connection.get().state === "down") return;
  connection.set(next);
  if (next.state !== "connected") return;
  // Anything may have been erased meanwhile.
  if (role.get()) clearReplies();
  role.set(next.role);
}

function onEvent(event: Event) {
  // An erasure may be among the events that were dropped.
  if (event.type === "erased" || event.type === "lagged") clearReplies();
  else refreshAfter(event);
}

export async function followService() {
  let announced = false;
  await onShellEvent("service-event", onEvent);
  await onShellEvent("connection", (next) => {
    announced = true;
    update(next);
  });
  const first = await shell.connection();
  if (!announced) update(first);
}
