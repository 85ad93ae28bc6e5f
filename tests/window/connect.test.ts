import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "vitest";
import { plant } from "./support/desktop";
import { test } from "./support/fixtures";

const RULE = "Never push directly to main.";
const SENSITIVE = "Give it sensitive memories unasked, too";
const CONFIG = `{\n  "mcpServers": {\n    "other": {\n      "command": "other",\n      "env": { "KEY": "not-for-show" }\n    }\n  }\n}\n`;

test("a client is connected after a look at the change, and disconnected again", async ({ open, service, owner }) => {
  const file = plant(service, ".cursor/mcp.json", CONFIG);
  await owner.call("agent.create", { name: "an-older-one", access: "read" });
  const window = await open();
  await window.click("Connect an agent");
  await window.sees("CursorOn this computer", ".clients li:first-child");
  await window.click("Cursor");
  await window.sees("MEMPANE_TOKEN_FILE", ".line-changes");
  expect(await window.dialog()).not.toContain("not-for-show");
  expect(readFileSync(file, "utf8")).toBe(CONFIG);
  expect(await window.texts(".config-file summary")).toEqual([
    expect.stringContaining(".cursor/mcp.json"),
    expect.stringContaining(".cursor/hooks.json"),
  ]);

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

  await window.click("Disconnect");
  await window.sees("mempane", ".line-changes del");
  await window.click("Disconnect");
  await window.sees("Disconnected Cursor");
  expect(readFileSync(file, "utf8")).toBe(CONFIG);
  expect(existsSync(mempane.env.MEMPANE_TOKEN_FILE)).toBe(false);
  expect(existsSync(join(service.folder, ".cursor/hooks.json"))).toBe(false);
  await window.sees("Revoked", ".detail-pane");
});

test("the preview follows the ticks, and hooks are added later to the same agent", async ({ open, service, owner }) => {
  const settings = plant(service, ".claude/settings.json", "{}\n");
  const window = await open();
  const preview = () => window.text(".line-changes");
  await window.click("Connect an agent");
  await window.click("Claude Code");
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
  await window.sees("Review everything that it writes", ".detail-pane");
  await window.click("Add hooks");
  await window.sees("SessionStart", ".line-changes");
  await window.click(SENSITIVE);
  await window.click("Connect again");
  await window.click("Done");
  await expect.poll(() => window.text("main")).not.toContain("Add hooks");
  expect(readFileSync(settings, "utf8")).toContain("SessionStart");
  expect(await agents()).toMatchObject([
    { id, paused: true, grant: { review_all: true, categories: ["Ideas"], hook_sensitive: true } },
  ]);

  await window.click("Edit");
  await window.click(SENSITIVE);
  await window.click("Save");
  await expect.poll(agents).toMatchObject([{ grant: { hook_sensitive: false } }]);
  await window.dialogCloses();
  await window.click("Connect an agent");
  await window.click("Claude Code");
  await window.sees("None of its files needs a change");
});

test("what a client gets is listed by folder, with what stands in the way", async ({ open, service, owner }) => {
  const path = dirname(plant(service, "shop/CLAUDE.md", "Money is stored as integer cents.\n"));
  const { id: project } = await owner.call("project.create", { name: "shop", path });
  await owner.call("memory.write", { project, text: RULE });
  service.run("connect", "claude-code", "--yes");
  const window = await open();
  await window.goTo("Agents");
  await window.click("What it gets");
  await window.sees("Relevant memories come with each prompt");
  await window.sees("shop/CLAUDE.md", ".context-items");
  await window.click("Your profile");
  await window.sees(RULE, "details[open] .verbatim");
  expect(await window.accessibilityViolations()).toEqual([]);
  await window.choose("When it works in", "No project’s folder");
  await window.sees("Tool", ".context-items");
  await expect.poll(window.dialog).not.toContain(RULE);
  await window.click("Done");

  await window.click("Connect an agent");
  await window.click("Codex");
  await window.click("Connect");
  await window.sees("under /hooks", ".steps-left");
  await window.click("Done");
  await window.dialogCloses();
  await window.press("g");
  await window.sees("Codex skips Mempane's hooks until you trust them", "[role=dialog] .notice");
  await window.sees("it does not getYour profile");
  await window.sees("No memories come with a prompt");
});

test("a client without folders gets Personal alone, and a broken configuration is left as it is", async ({
  open,
  service,
  owner,
}) => {
  const file = plant(service, ".gemini/settings.json", "{ broken");
  const window = await open();
  await window.click("Connect an agent");
  await window.click("Gemini CLI");
  await window.sees("cannot be changed safely");
  await window.press("Control+Enter", "Escape");
  await window.dialogCloses();
  expect(readFileSync(file, "utf8")).toBe("{ broken");

  await window.click("Connect an agent");
  await window.click("Claude Desktop");
  await window.sees("was not found on this computer");
  await window.click("Connect");
  await window.sees("Claude Desktop is set up");
  expect((await owner.call("agent.list", {})).items).toMatchObject([
    { name: "Claude Desktop", grant: { folder: false } },
  ]);
});

test("a token for another program comes with the command for its MCP server", async ({ open }) => {
  const window = await open();
  await window.click("Connect an agent");
  await window.click("Another program");
  await window.fill("Name", "support-bot");
  await window.click("Personal");
  await window.click("Create token");
  await window.sees("mempane mcp", ".copyable code");
});
