// Input that comes faster than one driver call after another: held keys, double presses and double clicks.
import { until } from "./webdriver";
import type { AppWindow } from "./window";

const pressOf = (key: string) =>
  ["keyDown", "keyUp"].map((type) => ({ type, value: key === "Enter" ? "\uE006" : key }));
const pause = (duration: number) => ({ type: "pause", duration });

function perform(window: AppWindow, source: object) {
  return window["session"].send("POST", "/actions", { actions: [source] });
}

/** The gap is long enough for the next row to have taken the first one's place. */
export function pressTwice(window: AppWindow, key: string, gap = 250) {
  return perform(window, { type: "key", id: "keyboard", actions: [...pressOf(key), pause(gap), ...pressOf(key)] });
}

/**
 * Holds a key for about two seconds: a first press, a delay, then many. The driver does not repeat a key that is down,
 * so these are real presses which the page is told are repeats.
 */
export async function hold(window: AppWindow, key: string) {
  await window.press(key);
  await window.run(`window.realRepeat = Object.getOwnPropertyDescriptor(KeyboardEvent.prototype, "repeat");
    Object.defineProperty(KeyboardEvent.prototype, "repeat", { get: () => true });`);
  const repeats = Array.from({ length: 20 }, () => [...pressOf(key), pause(60)]).flat();
  await perform(window, { type: "key", id: "keyboard", actions: [pause(660), ...repeats] });
  await window.run(`Object.defineProperty(KeyboardEvent.prototype, "repeat", window.realRepeat)`);
}

async function pointerOn(window: AppWindow, selector: string, text: string) {
  const script = `const found = [...document.querySelectorAll(arguments[0])].find((one) => one.textContent.includes(arguments[1]));
    const box = found?.getBoundingClientRect();
    return box && { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) };`;
  const place = await until(`"${text}" in ${selector}`, () => window.run<object | null>(script, selector, text));
  return { type: "pointerMove", ...place };
}

const CLICK = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));

export async function doubleClick(window: AppWindow, text: string, selector = "button") {
  const actions = [await pointerOn(window, selector, text), ...CLICK, pause(250), ...CLICK];
  await perform(window, { type: "pointer", id: "mouse", actions });
}

/** Waits until the same input again would be a new wish, and anything that the last one set off has happened. */
export const letMomentPass = (window: AppWindow) => window.run("return new Promise((done) => setTimeout(done, 900))");
