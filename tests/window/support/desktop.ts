// The parts of the desktop that WebDriver cannot reach: file choosers, drags from other programs, and editors.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Service } from "./service";
import { until } from "./webdriver";
import type { AppWindow } from "./window";

/** Writes a file under the scratch home, and returns its path. */
export function plant(service: Service, name: string, content: string): string {
  const path = join(service.folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

/** Answers the next native chooser with `path`. The function returned gives what the page had asked of it. */
export async function answerChooser(
  window: AppWindow,
  command: "pick_file" | "pick_folder" | "save_file",
  path: string,
) {
  await window.run(
    `const [command, path] = arguments, real = window.fetch;
    window.asked = null;
    window.fetch = async (url, request) => {
      if (!String(url).endsWith("/" + command)) return real(url, request);
      window.fetch = real;
      window.asked = JSON.parse(request.body);
      return new Response(JSON.stringify(path), { headers: { "Tauri-Response": "ok", "Content-Type": "application/json" } });
    };`,
    command,
    path,
  );
  return () => window.run<{ name: string; content: string }>("return window.asked");
}

/** Clicks a button that saves a file, and returns the content. */
export async function savedBy(window: AppWindow, button: string): Promise<string> {
  const asked = await answerChooser(window, "save_file", "saved");
  await window.click(button);
  return (await until("a file to be saved", asked)).content;
}

/** Answers the real save dialog, for what the shell itself writes. Returns the path, in the scratch home. */
export async function saveAs(service: Service, name: string): Promise<string> {
  const [DISPLAY, XAUTHORITY] = readFileSync(join(service.folder, "display"), "utf8").trim().split(" ");
  const xdotool = (...args: string[]) =>
    execFileSync("xdotool", args, { env: { ...service.env, DISPLAY, XAUTHORITY }, encoding: "utf8", stdio: "pipe" });
  const find = async () => xdotool("search", "--onlyvisible", "--name", "^Save").trim();
  const path = join(service.folder, name);
  xdotool("windowfocus", "--sync", await until("the save dialog", find));
  xdotool("key", "ctrl+a", "type", path);
  // The dialog ignores Enter while it is still looking at the folder.
  await until("the save dialog to close", async () => {
    if (!(await find().catch(() => ""))) return true;
    xdotool("key", "Return", "sleep", "0.3");
  });
  return path;
}

/** Hands the page the event that the shell sends for a drag, as soon as the page listens for it. */
export function drag(window: AppWindow, step: "enter" | "drop", paths: string[]) {
  const script = `const [event, paths] = arguments, listeners = window.__internal_unstable_listeners_object_id__[event];
    for (const id of Object.getOwnPropertyNames(listeners)) {
      window.__TAURI_INTERNALS__.runCallback(listeners[id].handlerId, { event, id, payload: { paths } });
    }
    return true;`;
  return until("the page to listen for drags", () => window.run(script, `tauri://drag-${step}`, paths));
}

/** Stands in for the program that opens documents, and notes what it is given. */
export function fakeOpener(service: Service) {
  const [folder, log] = [join(service.folder, "bin"), join(service.folder, "opened")];
  mkdirSync(folder);
  writeFileSync(join(folder, "xdg-open"), `#!/bin/sh\necho "$1" >> "${log}"\n`, { mode: 0o755 });
  return {
    env: { PATH: `${folder}:${service.env.PATH}` },
    opened: () => (existsSync(log) ? readFileSync(log, "utf8").trim().split("\n") : []),
  };
}
