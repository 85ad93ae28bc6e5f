// Dragging a line to a topic. The shell takes HTML drag and drop for files, so this follows the pointer itself.
import type { PointerEvent as ReactPointerEvent } from "react";
import type { Memory } from "../../api/protocol";
import { createStore } from "../../lib/store";
import { attempt } from "../../parts/toasts";
import { moveLine } from "./commands";

/** In pixels: a click may slip by less. */
const THRESHOLD = 8;

interface Drag {
  text: string;
  x: number;
  y: number;
  /** The `data-topic` under the pointer. That of the unfiled lines is empty. */
  over: string | undefined;
}

export const drag = createStore<Drag | undefined>(undefined);

export function watchForDrag(start: ReactPointerEvent, memory: Memory) {
  if (start.button !== 0) return;
  const home = start.currentTarget.closest<HTMLElement>("[data-topic]")?.dataset.topic;
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };

  function follow({ clientX: x, clientY: y }: PointerEvent) {
    if (!drag.get() && Math.hypot(x - start.clientX, y - start.clientY) < THRESHOLD) return;
    const topic = document.elementFromPoint(x, y)?.closest<HTMLElement>("[data-topic]")?.dataset.topic;
    drag.set({ text: memory.text, x, y, over: topic === home ? undefined : topic });
  }
  function stop() {
    listening.abort();
    drag.set(undefined);
  }
  function drop() {
    const dragged = drag.get();
    stop();
    if (!dragged) return;
    // Letting go over the line itself would also click it.
    window.addEventListener("click", (click) => click.stopPropagation(), {
      capture: true,
      signal: AbortSignal.timeout(0),
    });
    if (dragged.over !== undefined) void attempt(() => moveLine(memory, dragged.over || undefined));
  }

  window.addEventListener("pointermove", follow, options);
  window.addEventListener("pointerup", drop, options);
  window.addEventListener("pointercancel", stop, options);
  window.addEventListener("keydown", stop, options);
}
