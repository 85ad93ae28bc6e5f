import { expect } from "vitest";
import type { Client } from "./support/client";
import { test, writeAll } from "./support/fixtures";

const TEXTS = ["The office is in Lisbon.", "Parcels leave at noon.", "The logo is green."] as const;

async function makeDue(owner: Client, project: string) {
  const forgetting = [{ fate: "delete", condition: "finished", ask: true } as const];
  await owner.call("project.update", { project, finished: true, forgetting });
  await owner.call("rules.run", { project });
}

async function statesIn(owner: Client) {
  const { items } = await owner.call("memory.list", { all_projects: true });
  return Object.fromEntries(items.map(({ text, state }) => [text, state]));
}

test("what is due is one item, whose ticked part is kept, archived or deleted", async ({
  open,
  agent,
  owner,
  project,
}) => {
  await writeAll(agent, project, [...TEXTS]);
  await makeDue(owner, project);
  const window = await open();
  const members = async () => (await window.texts(".members bdi")).toSorted();
  await window.goTo("Review");
  await window.sees("3 of 3 ticked");
  expect(await window.rows()).toEqual([expect.stringMatching(/^3 memories: .*A rule would delete it/)]);
  expect(await members()).toEqual(TEXTS.toSorted());
  expect(await window.accessibilityViolations()).toEqual([]);

  await window.press("v");
  await window.sees("Archived 3 memories", ".toast");
  await window.sees("All reviewed");
  await window.click("Undo");
  await window.sees("3 of 3 ticked");

  await window.press("x");
  await window.tick(TEXTS[0]);
  await window.sees("1 of 3 ticked");
  await window.press("v");
  await window.sees("0 of 2 ticked");
  await window.tick(TEXTS[1]);
  await window.press("r");
  await window.sees("1 memory will be erased for good", "[role=dialog]");
  expect(await window.texts("[role=dialog] bdi")).toEqual([TEXTS[1]]);
  await window.click("Delete 1 memory");
  await expect.poll(members).toEqual([TEXTS[2]]);

  await window.dialogCloses();
  await window.tick(TEXTS[2]);
  await window.press("a");
  await window.sees("All reviewed");
  expect(await statesIn(owner)).toEqual({ [TEXTS[0]]: "archived", [TEXTS[2]]: "active" });
});

test("a long item shows every member, and its preview counts them all", async ({ open, owner, project }) => {
  const texts = Array.from({ length: 1100 }, (_, n) => `Parcel ${n} has arrived.`);
  for (const part of [texts.slice(0, 550), texts.slice(550)]) await writeAll(owner, project, part);
  await makeDue(owner, project);
  const window = await open();
  await window.goTo("Review");
  await window.click("and 900 more");
  await expect.poll(async () => new Set(await window.texts(".members bdi")).size).toBe(400);
  const spared = (await window.texts(".members bdi")).at(-1) ?? "";
  await window.tick(spared);
  await window.press("r");
  await window.click("Delete 1,099 memories");
  await window.dialogCloses();
  expect(await statesIn(owner)).toEqual({ [spared]: "active" });
});

test("old memories about other people are left or erased", async ({ open, service }) => {
  const texts = ["Kim Lee prefers calls.", "Ana Paz ordered twice."] as const;
  const project = await service.daysAgo(130, async (owner) => {
    const { id } = await owner.call("project.create", { name: "crm", purpose: "Support", legal_basis: "Contract" });
    const agent = await service.agent(owner, "crm-bot", [id]);
    for (const text of texts) await agent.call("memory.write", { project: id, text, subjects: [text.slice(0, 7)] });
    return id;
  });
  const owner = service.owner();
  await owner.call("rules.run", { project });
  const window = await open();
  await window.goTo("Review");
  await window.sees("About other people, not in use", "[role=option]");
  await window.sees("crm · Kim Lee · Expired: not used", ".members");
  expect(await window.texts(".detail-pane .buttons [data-action]")).toEqual(["Leave as they areA", "DeleteR"]);

  await window.tick(texts[0]);
  await window.press("r");
  await window.click("Delete 1 memory");
  await window.dialogCloses();
  await window.tick(texts[0]);
  await window.press("a");
  await window.sees("Left as they are", ".toast");
  await window.sees("All reviewed");
  expect(await statesIn(owner)).toEqual({ [texts[0]]: "expired" });
});
