import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { stageList } from "./support/about";
import { plant } from "./support/desktop";
import { test } from "./support/fixtures";

const SENSITIVE = "Give it sensitive memories unasked, too";
const SALARY = "Earns a salary of £31,000 a year.";
const DEBT = "Has £8,000 of credit card debt.";
const CONFIG = `{\n  "mcpServers": {\n    "other": {\n      "command": "other",\n      "env": { "KEY": "not-for-show" }\n    }\n  }\n}\n`;

test("a client is connected with one sentence and a button, and disconnected again", async ({
  open,
  service,
  owner,
}) => {
  const file = plant(service, ".cursor/mcp.json", CONFIG);
  await owner.call("agent.create", { name: "an-older-one", access: "read" });
  await stageList(owner, [SALARY, DEBT]);
  const window = await open();
  await window.goTo("Assistants");
  await window.click("Connect Cursor");
  await window.sees("Cursor gets your memories, and can remember new things, in Personal and the project");
  expect(await window.texts("[role=dialog] details[open]")).toEqual([]);
  await window.sees("MEMPANE_TOKEN_FILE", ".line-changes");
  expect(await window.dialog()).not.toContain("not-for-show");
  expect(readFileSync(file, "utf8")).toBe(CONFIG);
  expect(await window.texts(".config-file summary")).toEqual([
    expect.stringContaining(".cursor/mcp.json"),
    expect.stringContaining(".cursor/hooks.json"),
  ]);

  await window.sees("It also gets what is private: Money (2)");
  await window.click("Look at these lines");
  await window.sees(DEBT, ".private-reach");
  expect(await window.accessibilityViolations()).toEqual([]);
  await window.click("Pause");
  await window.sees("It also gets what is private: Money (1)");

  await window.click("Choose what it may see");
  await window.click("Store orders that it says you gave");
  await window.click("Connect");
  await window.sees("Restart Cursor");
  await window.press("Enter");
  await window.dialogCloses();
  const [personal] = (await owner.call("project.list", {})).items;
  const agent = (await owner.call("agent.list", {})).items.find(({ name }) => name === "Cursor");
  expect(agent?.grant).toMatchObject({
    access: "write",
    projects: [personal?.id],
    folder: true,
    trust_procedures: true,
    hook_sensitive: false,
  });

  const { mempane, other } = JSON.parse(readFileSync(file, "utf8")).mcpServers;
  expect([mempane.args[0], other.command]).toEqual(["mcp", "other"]);
  const token = readFileSync(mempane.env.MEMPANE_TOKEN_FILE, "utf8");
  expect(readFileSync(file, "utf8")).not.toContain(token);
  await service.connect(token);
  await window.sees("1 online", "nav");

  await window.click("Access");
  await window.click("Disconnect");
  await window.sees("mempane", ".line-changes del");
  await window.click("Disconnect");
  await window.sees("Disconnected Cursor");
  expect(readFileSync(file, "utf8")).toBe(CONFIG);
  expect(existsSync(mempane.env.MEMPANE_TOKEN_FILE)).toBe(false);
  expect(existsSync(join(service.folder, ".cursor/hooks.json"))).toBe(false);
  await window.sees("Disconnected", ".pane-head");
  await window.sees("can no longer read or store anything.What it was allowed before", ".access");
});

test("the preview follows the ticks, and hooks are added later to the same agent", async ({ open, service, owner }) => {
  const settings = plant(service, ".claude/settings.json", "{}\n");
  const window = await open();
  const preview = () => window.text(".line-changes");
  await window.goTo("Assistants");
  await window.click("Connect Claude Code");
  await window.click("Choose what it may see");
  await window.sees("SessionStart", ".line-changes");
  expect(await window.texts(".hinted-choice label:not(:has(:checked))")).toEqual([SENSITIVE]);
  await window.click("Give it memories without its asking");
  await window.click("Keep it out of");
  await expect.poll(preview).not.toMatch(/SessionStart|permissions.deny/);
  expect(await preview()).toContain("permissions.allow");
  await window.click("Connect");
  await window.click("Done");
  expect(Object.keys(JSON.parse(readFileSync(settings, "utf8")))).toEqual(["permissions"]);

  const agents = async () => (await owner.call("agent.list", {})).items;
  const id = (await agents())[0]?.id ?? "";
  await owner.call("agent.update", { id, review_all: true, categories: ["Ideas"] });
  await owner.call("agent.pause", { id });
  await window.click("Access");
  await window.sees("Review everything that it writes", ".access");
  await window.click("What it gets");
  await window.click("Turn that on");
  await window.click("Choose what it may see");
  await window.sees("SessionStart", ".line-changes");
  await window.click(SENSITIVE);
  await window.click("Connect again");
  await window.click("Done");
  await expect.poll(() => window.text("main")).not.toContain("Turn that on");
  expect(readFileSync(settings, "utf8")).toContain("SessionStart");
  expect(await agents()).toMatchObject([
    { id, paused: true, grant: { review_all: true, categories: ["Ideas"], hook_sensitive: true } },
  ]);

  await window.click("Access");
  await window.click("Change…");
  await window.click(SENSITIVE);
  await window.click("Save");
  await expect.poll(agents).toMatchObject([{ grant: { hook_sensitive: false } }]);
  await window.dialogCloses();
  await window.goTo("Assistants");
  await window.click("Connect an assistant");
  await window.click("Claude Code");
  await window.sees("None of its files needs a change");
});

test("a client without folders gets Personal alone, and a broken configuration is left as it is", async ({
  open,
  service,
  owner,
}) => {
  const file = plant(service, ".gemini/settings.json", "{ broken");
  const window = await open();
  await window.goTo("Assistants");
  await window.click("Connect an assistant");
  await window.click("Gemini CLI");
  await window.sees("cannot be changed safely");
  await window.press("Control+Enter", "Escape");
  await window.dialogCloses();
  expect(readFileSync(file, "utf8")).toBe("{ broken");

  await window.click("Connect an assistant");
  await window.click("Claude Desktop");
  await window.sees("was not found on this computer");
  await window.click("Read without remembering");
  await window.click("Connect");
  await window.sees("Claude Desktop is set up");
  expect((await owner.call("agent.list", {})).items).toMatchObject([
    { name: "Claude Desktop", grant: { folder: false, access: "read" } },
  ]);
});
