import { mkdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { recall, test, writeAll } from "./support/fixtures";

test("first use offers a sample, which one click removes", async ({ open }) => {
  const window = await open();
  await window.click("Look at a sample");
  await window.sees("This is a sample");
  await expect.poll(async () => (await window.rows()).length).toBeGreaterThan(3);
  await window.click("Remove sample");
  await window.sees("See what your assistants remember");
});

test("an agent is connected, paused, and revoked along with what it wrote", async ({
  open,
  service,
  owner,
  project,
}) => {
  const window = await open();
  await window.goTo("Assistants");
  await window.click("Connect an assistant");
  await window.click("Another program");
  await window.fill("Name", "cursor");
  await window.click("webshop");
  await window.click("Create an access key");
  await window.sees("shown only this once");
  const [token = ""] = await window.texts(".copyable code");
  await window.sees("mempane mcp", ".copyable code");
  await window.click("Copy");
  await window.sees("Copied");
  await window.click("I have copied it");

  const agent = await service.connect(token);
  await writeAll(agent, project, ["The office is in Lisbon."]);
  await window.sees("1 online", "nav");
  await window.openAssistant("cursor", "Access");
  await window.click("Pause", ".pane-head");
  await expect.poll(() => recall(agent, project, "office")).toEqual([]);

  await window.sees("until you resume it");
  await window.click("Take its access away");
  await window.click("Then preview erasing");
  await window.click("Take it away");
  await window.click("Delete 1 memory");
  await window.dialogCloses();
  await expect(recall(agent, project, "office")).rejects.toThrow(/closed|unauthenticated/);
  expect((await owner.call("memory.list", { project })).total).toBe(0);
});

test("projects are created from folders, told apart, renamed and deleted", async ({ open, service, owner }) => {
  const folder = (parent: string) => join(service.folder, parent, "api");
  for (const parent of ["x", "y"]) mkdirSync(folder(parent), { recursive: true });
  await owner.call("project.create", { name: "api", path: folder("x") });
  const window = await open();
  await window.click("New project");
  await window.fill("Folder (optional)", folder("y"));
  await window.click("Create project");
  await window.dialogCloses();
  await expect.poll(async () => new Set(await window.texts(".sidebar-projects .truncate")).size).toBe(3);

  renameSync(folder("y"), join(service.folder, "y", "moved"));
  await window.press("F2");
  await window.fill("Name", "billing");
  await window.click("Save");
  await window.sees("billing", "h1");
  await window.sees("Its folder is missing");

  await window.click("Project actions");
  await window.click("Delete project");
  await window.sees("There are no memories to erase");
  await window.click("Delete project");
  await expect.poll(() => window.texts(".sidebar-projects .truncate")).toEqual(["Personal", "api"]);
});

test("a tighter rule can be tried out, and applied to what is stored", async ({ open, agent, project }) => {
  await writeAll(agent, project, ["Bluebird launches in May.", "The office is in Lisbon."]);
  const window = await open();
  await window.goTo("webshop");
  await window.click("Project actions");
  await window.click("Project settings");
  await window.fill("Text", "The codename is Bluebird.");
  await window.sees("It would be stored");

  await window.fill("Blocked words", "bluebird");
  await window.press("Enter");
  await window.sees("It would be refused");
  expect(await window.texts(".marked-field mark")).toEqual(["Bluebird"]);

  await window.click("Check them");
  await window.sees("Bluebird launches in May.", "[role=dialog]");
  await window.click("Pause and send to Review");
  await window.sees("Review1", "nav");
  expect(await recall(agent, project, "Bluebird")).toEqual([]);
});

test("the palette pauses all memory, and the language can be changed", async ({ open, agent, owner, project }) => {
  await writeAll(agent, project, ["The office is in Lisbon."]);
  const window = await open();
  await window.goTo("Memories");
  await window.sees("Lisbon");
  await window.press("Control+k");
  await window.type("paus all");
  await window.press("Enter");
  await window.sees("All memory is paused");
  expect(await recall(agent, project, "office")).toEqual([]);

  await window.goTo("Settings");
  await window.sees("The key is in a file");
  await window.fill("Keep the activity log for", "400");
  await window.press("Enter");
  await window.choose("Language", "Deutsch");
  await window.sees("Einstellungen", "h1");
  expect(await owner.call("settings.get", {})).toMatchObject({ language: "de", audit_retention_days: 400 });
  await window.goTo("webshop");
  await window.sees("Endet ungenutzt in 90 Tagen");
});

test("undoing an import says what stays because it was also given otherwise", async ({ open, owner, project }) => {
  const { id } = await owner.call("import.start", {
    project,
    text: "The office is in Lisbon.\nParcels leave at noon.",
  });
  await expect.poll(async () => (await owner.call("import.status", { id })).state).toBe("done");
  await writeAll(owner, project, ["The office is in Lisbon."]);
  const window = await open();
  await window.openImport();
  await window.click("Undo", ".detail-pane");
  await window.sees("1 memory will be erased for good.Parcels leave at noon.", "[role=dialog]");
  await window.sees("1 memory stays, because you, an assistant or another import also gave it.", "[role=dialog]");
});
