// A person's list from ChatGPT, and ways to read and handle the page that shows it.
import type { Client } from "./client";
import { until } from "./webdriver";
import type { AppWindow } from "./window";

export const LIFE = {
  name: "Is named Tomas Ferreira.",
  porto: "Lives in Porto.",
  leeds: "Lives in Leeds.",
  job: "Works as a surveyor for a railway company.",
  brother: "His brother, Duarte, plays the trumpet.",
  asthma: "Was diagnosed with asthma as a child.",
  trip: "Is planning a trip to Iceland in May 2021.",
  chess: "Enjoys chess.",
  kettle: "Descales the kettle on Sundays.",
};

/** As if they had been pasted from ChatGPT. */
export async function stageList(owner: Client, lines = Object.values(LIFE)) {
  const { id } = await owner.call("import.start", { project: "Personal", product: "chatgpt", text: lines.join("\n") });
  await until("the import", async () => (await owner.call("import.status", { id })).state !== "running");
}

/** Fills the paste dialog. The driver would take seconds to type it. */
export async function paste(window: AppWindow, lines: string[]) {
  await window.sees("Where is it from?");
  await window.run(`document.execCommand("insertText", false, arguments[0])`, lines.join("\n"));
  await window.click("Preview");
}

export const linesUnder = (window: AppWindow, topic: string) =>
  window.texts(`[data-topic="${topic}"] .about-line-text`);

const LINE = `[...document.querySelectorAll(".about-line-text")].find((line) => line.textContent === arguments[0])`;

export const focusLine = (window: AppWindow, text: string) =>
  until(`the line "${text}"`, () => window.run(`const line = ${LINE}; line?.focus(); return !!line`, text));

/** Drops it on the topic in the tray that a drag brings up. */
export async function dragLine(window: AppWindow, text: string, topic: string) {
  const mouse = (...actions: object[]) =>
    window["session"].send("POST", "/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  async function moveTo(element: string, argument: string, shift = 0) {
    const script = `const box = ${element}?.getBoundingClientRect();
      return box && { x: Math.round(box.x + 10), y: Math.round(box.y + 10) };`;
    const { x, y } = await until(argument, () => window.run<{ x: number; y: number } | null>(script, argument));
    return { type: "pointerMove", x: x + shift, y };
  }
  await focusLine(window, text);
  await mouse(await moveTo(LINE, text), { type: "pointerDown", button: 0 }, await moveTo(LINE, text, 30));
  const target = await moveTo("document.querySelector(arguments[0])", `.about-tray [data-topic="${topic}"]`);
  await mouse(target, { type: "pointerUp", button: 0 });
}
