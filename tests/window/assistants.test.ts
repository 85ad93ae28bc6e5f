import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect } from "vitest";
import { plant } from "./support/desktop";
import { recall, test, writeAll } from "./support/fixtures";
import { doubleClick, letMomentPass } from "./support/repeats";
import type { AppWindow } from "./support/window";

const RULE = "Never push directly to main.";
const CENTS = "Money is stored as integer cents.";
const GO = "The shop is written in Go.";

const lines = (window: AppWindow) => () => window.texts(".row-group strong, .gets-line bdi");

test("each line that a client gets is corrected, paused or deleted in place", async ({ open, service, owner }) => {
  const file = plant(service, "shop/CLAUDE.md", `- ${CENTS}\n- ${GO}\n`);
  const { id: project } = await owner.call("project.create", { name: "shop", path: dirname(file) });
  await owner.call("memory.write", { project, text: RULE });
  service.run("connect", "claude-code", "--yes");
  const window = await open();
  await window.openAssistant("Claude Code");
  await window.sees("Relevant memories come with each message");
  await expect.poll(lines(window)).toEqual(["Your rules", RULE, "Instructions", CENTS, GO]);
  expect(await window.accessibilityViolations()).toEqual([]);
  await window.click("Exact text and sizes");
  await window.click("Your profile");
  await window.sees(RULE, "details[open] .verbatim");
  await window.press("Escape");
  await window.dialogCloses();

  await window.press("p");
  await expect.poll(lines(window)).toEqual(["Instructions", CENTS, GO, "Not given", RULE]);
  await window.click(CENTS);
  await window.press("e");
  await window.fill("What should assistants remember?", "Money is stored in euros.");
  await window.click("Save");
  await window.click("Change the file");
  await window.dialogCloses();
  await window.click(GO);
  await window.press("Delete");
  await window.click("Delete 1 memory");
  await expect.poll(lines(window)).toEqual(["Instructions", "Money is stored in euros.", "Not given", RULE]);
  expect(readFileSync(file, "utf8")).toBe("- Money is stored in euros.\n");

  await window.dialogCloses();
  await window.click(RULE);
  await window.click("Resume", ".detail-pane");
  await window.sees("Your rules", ".row-group");
  await window.click("In shop");
  await window.click("Personal");
  await window.sees("Nothing is handed to it here yet");

  await window.goTo("Assistants");
  await window.click("Connect an assistant");
  await window.click("Codex");
  await window.click("Connect");
  await window.sees("under /hooks", ".steps-left");
  await window.click("Done");
  await window.sees("Codex skips Mempane's hooks until you trust them", ".gets-top");
  await window.sees(`${RULE}Blocked`, ".gets-line");
});

test("any other program shows its profile, and reads without remembering at one switch", async ({
  open,
  agent,
  owner,
  project,
}) => {
  await writeAll(owner, project, [RULE]);
  const window = await open();
  await window.openAssistant("claude-code");
  await expect.poll(lines(window)).toEqual(["Your rules", RULE]);

  await window.click("Access");
  await doubleClick(window, "", "[role=switch]");
  await letMomentPass(window);
  await window.sees("claude-code reads without remembering", ".toast");
  await expect(agent.call("memory.write", { project, text: GO })).rejects.toThrow();
  expect(await recall(agent, project, "push")).toEqual([RULE]);
  await window.click("Undo");
  await expect
    .poll(async () => (await owner.call("agent.list", {})).items)
    .toMatchObject([{ grant: { access: "write" } }]);
});

test("there are seven places, and the palette finds what lies in them by older words", async ({
  open,
  agent,
  project,
}) => {
  await writeAll(agent, project, [GO]);
  const window = await open();
  await expect
    .poll(() => window.texts(".sidebar > :not(.sidebar-projects) .place .truncate"))
    .toEqual(["About you", "Memories", "Review", "Assistants", "Activity", "Privacy desk", "Settings"]);
  for (const [word, tab] of [
    ["agents", "Assistants"],
    ["session", "Sessions"],
    ["recall", "Try a question"],
    ["controller", "Your firm"],
  ] as const) {
    await window.press("Control+k");
    await window.type(word);
    await window.sees(tab, "[role=dialog] [data-selected=true]");
    await window.press("Enter");
    await window.sees(tab, ".tabs [aria-current]");
  }
});
