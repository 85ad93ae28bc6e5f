import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { executable, type Service } from "./service";
import { type Session, startSession, until } from "./webdriver";

const KEYS: Record<string, string> = {
  Enter: "\uE006",
  Escape: "\uE00C",
  Delete: "\uE017",
  Backspace: "\uE003",
  Tab: "\uE004",
  Control: "\uE009",
  Shift: "\uE008",
  ArrowLeft: "\uE012",
  ArrowUp: "\uE013",
  ArrowDown: "\uE015",
  Home: "\uE011",
  End: "\uE010",
  F2: "\uE032",
};

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";
type Element = Record<typeof ELEMENT, string>;

// Both search as a person would: by what a thing says, and only in the menu or dialog that is on top.
const LAYER = `const layer = [...document.querySelectorAll("[role=dialog], [role=menu]")].at(-1) ?? document;`;
const FIND_CONTROL = `${LAYER}
  const [text, within] = arguments;
  const name = (element) => (element.getAttribute("aria-label") ?? element.textContent).trim();
  const all = [...(!within || layer.matches?.(within) ? layer : layer.querySelector(within)).querySelectorAll("button, summary, label, [role=option], [role^=menuitem]")];
  const found = all.find((element) => name(element) === text) ?? all.find((element) => name(element).startsWith(text));
  found?.scrollIntoView({ block: "nearest" });
  return found?.getAttribute("aria-disabled") === "true" ? null : found;`;
const FIND_FIELD = `${LAYER}
  const named = [...layer.querySelectorAll("select[aria-label]")].find((select) => select.ariaLabel === arguments[0]);
  return named ?? [...layer.querySelectorAll("label")].find((label) => label.textContent === arguments[0])?.control;`;

export interface WindowOptions {
  dark?: boolean;
  env?: NodeJS.ProcessEnv;
}

/** The real app, driven with real clicks and key presses. */
export class AppWindow {
  private constructor(private readonly session: Session) {}

  static async open(service: Service, { dark, env }: WindowOptions = {}): Promise<AppWindow> {
    const session = await startSession(executable("mempane-app"), {
      ...service.env,
      TMPDIR: service.folder,
      LANG: "C.UTF-8",
      LANGUAGE: "en_US",
      GTK_THEME: dark ? "Adwaita:dark" : "Adwaita",
      MEMPANE_UI_DIR: process.env.MEMPANE_UI_DIR,
      ...env,
    });
    const window = new AppWindow(session);
    try {
      await until("the first screen", () => window.run(`return !!document.querySelector("main h1")`), 30_000);
    } catch (error) {
      await session.end();
      throw error;
    }
    return window;
  }

  close = () => this.session.end();

  /** Runs the body of a function in the page, and waits for it if it returns a promise. */
  run<T>(script: string, ...args: unknown[]): Promise<T> {
    return this.session.send("POST", "/execute/sync", { script, args });
  }

  texts(selector: string): Promise<string[]> {
    return this.run(
      `return [...document.querySelectorAll(arguments[0])].map((element) => element.textContent)`,
      selector,
    );
  }

  text = async (selector: string) => (await this.texts(selector)).join("\n");
  rows = () => this.texts("main [role=option]");
  titles = () => this.texts("main [role=option] .row-title bdi");
  detail = () => this.text(".detail-pane");
  dialog = () => this.text("[role=dialog]");
  toast = () => this.text(".toast");

  async sees(text: string, selector = "body") {
    await until(`"${text}" in ${selector}`, async () => (await this.text(selector)).includes(text)).catch(
      async (error: Error) => {
        throw new Error(`${error.message}. The window shows: ${await this.text("body")}`);
      },
    );
  }

  dialogCloses = () => until("the dialog to close", async () => (await this.dialog()) === "");

  async click(text: string, within?: string) {
    await until(`a control "${text}"`, async () => {
      const element = await this.run<Element | null>(FIND_CONTROL, text, within);
      return element && this.session.send("POST", `/element/${element[ELEMENT]}/click`, {}).then(() => true);
    });
  }

  /** A count that arrives during the click moves the tabs after it. */
  private openTab(tab: string) {
    return until(`the tab "${tab}"`, async () => {
      await this.click(tab, ".tabs");
      return (await this.text(".tabs [aria-current]")).startsWith(tab);
    });
  }

  async goTo(place: string, tab?: string) {
    await this.click(place, "nav");
    if (tab) await this.openTab(tab);
  }

  async openAssistant(name: string, tab?: string) {
    await this.goTo("Assistants");
    await this.click(name, ".assistants-page");
    if (tab) await this.openTab(tab);
  }

  async openImport() {
    await this.goTo("Memories");
    await this.click("Import", ".pane-head");
  }

  /** Only a list without groups is loaded in part. */
  async ungroup() {
    await this.click("Group by");
    await this.click("No groups");
    await until("the groups to go", async () => (await this.texts(".row-group")).length === 0);
    await this.run(`document.querySelector("main [role=listbox]").focus()`);
  }

  async openProjectSettings(project: string) {
    await this.goTo(project);
    await this.click("Project actions");
    await this.click("Project settings");
  }

  /** Presses chords such as `e` or `Control+k`, one after the other. */
  async press(...chords: string[]) {
    for (const chord of chords) {
      const keys = chord.split("+").map((key) => KEYS[key] ?? key);
      await this.keyboard([
        ...keys.map((value) => ({ type: "keyDown", value })),
        ...keys.toReversed().map((value) => ({ type: "keyUp", value })),
      ]);
    }
  }

  async selectAll() {
    await this.press("Control+a");
    await this.sees(" selected", ".detail-pane");
  }

  /** Types into whatever has the focus. */
  async type(text: string) {
    const focused = await this.run<Element>("return document.activeElement");
    await this.session.send("POST", `/element/${focused[ELEMENT]}/value`, { text });
  }

  async fill(label: string, text: string) {
    await this.run("arguments[0].focus(); arguments[0].select()", await this.field(label));
    await this.press("Backspace");
    await this.type(text);
  }

  /** The driver cannot type into a date field. */
  async setDay(label: string, day: string) {
    const script = `const [field, day] = arguments;
      Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set.call(field, day);
      field.dispatchEvent(new Event("input", { bubbles: true }));`;
    await this.run(script, await this.field(label), day);
  }

  /** A native drop-down opens outside the page, where the driver's clicks do not reach. */
  async choose(label: string, option: string) {
    const script = `const [select, text] = arguments;
      select.value = [...select.options].find((option) => option.text === text).value;
      select.dispatchEvent(new Event("change", { bubbles: true }));`;
    await this.run(script, await this.field(label), option);
  }

  /** Ticks or unticks the box in the list item that has this text. */
  async tick(text: string) {
    const script = `${LAYER}
      const box = [...layer.querySelectorAll("li")].find((item) => item.textContent.includes(arguments[0]))?.querySelector("input");
      box?.focus();
      return !!box;`;
    await until(`a box for "${text}"`, () => this.run(script, text));
    await this.press(" ");
  }

  valueOf = async (label: string) => this.run<string>("return arguments[0].value", await this.field(label));

  async resize(width: number, height: number) {
    await this.session.send("POST", "/window/rect", { width, height });
    await until("the new size", () => this.run(`return innerWidth === ${width} && innerHeight === ${height}`));
  }

  async screenshot(): Promise<Buffer> {
    await this.run("return document.fonts.ready.then(() => new Promise((done) => setTimeout(done, 300)))");
    return Buffer.from(await this.session.send<string>("GET", "/screenshot"), "base64");
  }

  async accessibilityViolations(): Promise<string[]> {
    if (!(await this.run("return 'axe' in window"))) {
      await this.run(readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8"));
    }
    return this
      .run(`return axe.run({ preload: false, rules: { "target-size": { enabled: true } } }).then(({ violations }) =>
      violations.flatMap(({ id, nodes }) => nodes.map((node) => id + ": " + node.html.slice(0, 160) + " " + node.failureSummary)))`);
  }

  private field(label: string) {
    return until(`a field "${label}"`, () => this.run<Element | null>(FIND_FIELD, label));
  }

  private keyboard(actions: object[]) {
    return this.session.send("POST", "/actions", { actions: [{ type: "key", id: "keyboard", actions }] });
  }
}
