// A held key, a key that is pressed twice and a double click are one wish. By the time that the second half arrives,
// the next row or a confirmation may have taken the place of what the person was looking at.
import { chordOf } from "./keys";

/** In milliseconds: longer than a double click, and too short for reading something new. */
export const MOMENT = 500;
/** In pixels: how far a pointer slips during a double click. */
const SLIP = 4;

const MODIFIERS = ["Control", "Shift", "Alt", "Meta"];
/** The buttons that act, unlike those that only show, close or choose something. */
const ACTING = "[data-action], [data-tone=danger], [data-tone=destroy]";

interface Input {
  name: string;
  x: number;
  y: number;
  at: number;
}

let last: Input | undefined;
let echoes = false;
let working = 0;
let asking = 0;

/** Any other key or click in between makes the next one a new wish. */
export function noteInput(input: Input) {
  echoes =
    last?.name === input.name &&
    Math.hypot(last.x - input.x, last.y - input.y) <= SLIP &&
    ((working > 0 && asking === 0) || input.at - last.at < MOMENT);
  last = input;
}

/** Whether the key press or click that is being handled only repeats the one before. */
export const isEcho = () => echoes;

/** A slow service changes the screen late, so the moment starts once the work is done. */
export async function absorbEchoes(work: () => unknown) {
  const cause = last;
  working++;
  try {
    await work();
  } finally {
    working--;
    if (last && last.name === cause?.name) last.at = performance.now();
  }
}

/** Work that waits for a person is not slow: after a moment, the key that started it may also answer. */
export async function awaitAnswer<T>(answer: Promise<T>): Promise<T> {
  if (last) last.at = performance.now();
  asking++;
  try {
    return await answer;
  } finally {
    asking--;
  }
}

function swallow(event: Event) {
  event.preventDefault();
  event.stopPropagation();
}

const aimsAt = ({ target }: Event, selector: string) => target instanceof Element && !!target.closest(selector);

function onKey(event: KeyboardEvent) {
  if (MODIFIERS.includes(event.key)) return;
  const chord = chordOf(event);
  noteInput({ name: chord, x: 0, y: 0, at: event.timeStamp });
  echoes ||= event.repeat;
  if (!echoes) return;
  const pressesButton = (chord === "Enter" || chord === " ") && aimsAt(event, `${ACTING}, [type=submit]`);
  const holdsEnter = chord === "Enter" && event.repeat && !aimsAt(event, "textarea");
  if (pressesButton || holdsEnter || chord === "mod+Enter") swallow(event);
}

function onClick(event: MouseEvent) {
  // A key that presses a button has been judged already.
  if (event.detail === 0) return;
  noteInput({ name: "click", x: event.clientX, y: event.clientY, at: event.timeStamp });
  if (echoes && aimsAt(event, ACTING)) swallow(event);
}

/** Listens before any control does, so that no screen has to think of it. */
export function guardAgainstEchoes() {
  window.addEventListener("keydown", onKey, { capture: true });
  window.addEventListener("click", onClick, { capture: true });
}
