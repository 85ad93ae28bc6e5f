import { expect } from "vitest";
import { recall, test, writeAll } from "./support/fixtures";

test("a read shows what was served, in order and as it read then", async ({ open, agent, owner, project }) => {
  await writeAll(agent, project, ["The staging database is PostgreSQL 16.", "The database is backed up nightly."]);
  const window = await open();
  await window.goTo("Activity");
  await window.click("Action");
  await window.click("Read");
  await window.sees("No activity fits these filters");

  const { items } = await agent.call("memory.recall", { project, query: "staging database" });
  expect(items).toHaveLength(2);
  await expect
    .poll(window.rows)
    .toEqual([expect.stringMatching(/claude-code.*2 memories.*Read.*webshop.*Plan the release/)]);
  await expect.poll(() => window.texts(".row-quote")).toEqual(items.map(({ text }) => text));
  await owner.call("memory.correct", { id: items[0]?.id ?? "", revision: 1, text: "Staging is gone." });
  await window.sees("Version 1 · changed since");
  expect(await window.texts(".served bdi")).toEqual(items.map(({ text }) => text));

  await window.click("Verify");
  await window.sees("The log is intact");
});

test("a memory lists its readers", async ({ open, agent, project }) => {
  await writeAll(agent, project, ["The office is in Lisbon."]);
  const window = await open();
  await window.goTo("Memories");
  await window.sees("Never given to an assistant");
  await recall(agent, project, "office");
  await recall(agent, project, "Lisbon");
  await window.sees("Given to assistants 2 times in 30 days");
  expect(await window.detail()).toContain("claude-code (2×)");
});

test("an auditor sees everything and is offered no change", async ({ open, agent, owner, project }) => {
  await writeAll(agent, project, ["The office is in Lisbon."]);
  await agent.call("memory.write", { project, text: "Always use pnpm to install packages." });
  await agent.call("session.update", { project, step: "Tagged the build" });
  const { token } = await owner.call("agent.create", { name: "audit", projects: [project], access: "audit" });
  const window = await open({ env: { MEMPANE_TOKEN: token } });
  await window.goTo("Memories");
  await window.sees("Auditor: read-only");
  await window.sees("Lisbon", ".detail-text");
  await window.press("e", "Delete", "n");
  expect(await window.dialog()).toBe("");
  expect(await window.texts("[data-action]")).toEqual(["Export…"]);

  await window.goTo("Review");
  await window.sees("pnpm", ".detail-text");
  expect(await window.texts("[data-action]")).toEqual([]);
  await window.goTo("Assistants");
  await window.sees("Tagged the build");
  expect(await window.texts(".tabs button, [data-action]")).toEqual(["Sessions"]);
  await window.goTo("Activity");
  await window.sees("claude-code", "[role=option]");
  expect(await window.texts(".row-quote"), "a quote would be logged as a read").toEqual([]);
  expect(await window.toast()).toBe("");
});

test("undoing, unconfirming, saved checks and the shown key are put in words", async ({
  open,
  service,
  owner,
  project,
}) => {
  const { id = "" } = await owner.call("memory.write", { project, text: "The office is in Lisbon." });
  const { undo = "" } = await owner.call("memory.unconfirm", { ids: [id] });
  await owner.call("change.undo", { id: undo });
  await owner.call("check.remove", await owner.call("check.add", { query: "office", memory: id }));
  service.run("key", "export");
  const window = await open();
  await window.goTo("Activity");
  await expect
    .poll(async () => (await window.texts(".row-title")).slice(0, 5))
    .toEqual(
      ["Showed the recovery key", "Removed a test question", "Saved a test question", "1 memory", "1 memory"].map(
        (text) => expect.stringContaining(`You · ${text}`),
      ),
    );
  expect((await window.texts(".row-facts > .badge")).slice(3, 5)).toEqual(["Undone", "Confirmation taken back"]);
});
