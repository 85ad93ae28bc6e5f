import { expect } from "vitest";
import { recall, test } from "./support/fixtures";
import { stagePeople } from "./support/people";
import type { Service } from "./support/service";

const OLD = "The old office was in Porto.";
const NEW = "The office is in Lisbon.";
const DAY = 86_400_000;

const dayShown = (daysAhead: number) =>
  new Date(Date.now() + daysAhead * DAY).toLocaleDateString("en-US", { dateStyle: "medium" });

/** One memory of 60 days ago and one of today, both from an agent. */
async function stageAges(service: Service) {
  const { project, token } = await service.daysAgo(60, async (owner) => {
    const { id: project } = await owner.call("project.create", { name: "webshop" });
    const { token } = await owner.call("agent.create", { name: "claude-code", projects: [project], access: "write" });
    await (await service.connect(token)).call("memory.write", { project, text: OLD });
    return { project, token };
  });
  const owner = service.owner();
  await owner.call("project.list", {});
  const agent = await service.connect(token);
  await agent.call("memory.write", { project, text: NEW });
  const period = async () =>
    (await owner.call("project.list", {})).items.find(({ id }) => id === project)?.rules.retention_days;
  return { owner, agent, project, period };
}

test("a retention period shows what will go and when, asks, and can be lifted in time", async ({ open, service }) => {
  const { agent, project, period } = await stageAges(service);
  const window = await open();
  await window.openProjectSettings("webshop");
  await window.click("Set a retention period");
  await window.fill("Erase each memory after", "0");
  await window.sees("Enter a whole number of days");
  await window.fill("Erase each memory after", "90");
  await window.sees("No memory is that old yet");
  await window.fill("Erase each memory after", "45");
  await window.sees("1 memory is already older");
  await window.sees(`erased for good on ${dayShown(30)}`);
  expect(await window.texts("[role=dialog] .excerpts li")).toEqual([OLD]);
  expect(await window.accessibilityViolations()).toEqual([]);
  await window.press("Escape");
  await window.dialogCloses();
  expect(await period()).toBeUndefined();

  await window.click("Set a retention period");
  await window.fill("Erase each memory after", "45");
  await window.sees("1 memory is already older");
  await window.press("Enter");
  await window.sees("Every memory is erased 45 days after it was written");
  expect(await recall(agent, project, "office")).toEqual([NEW]);

  await window.openProjectSettings("webshop");
  await window.sees("1 memory is past the period");
  await window.sees(`Erasing starts on ${dayShown(30)}`);
  await window.click("Show", ".notice");
  await expect.poll(window.titles).toEqual([OLD]);

  await window.openProjectSettings("webshop");
  await window.click("Remove the period");
  await window.sees("This project has no retention period");
  await expect.poll(() => window.text("main")).not.toContain("past the period");
  expect((await recall(agent, project, "office")).toSorted()).toEqual([NEW, OLD]);
  await window.click("Undo");
  await expect.poll(period).toBe(45);
});

test("a shorter lifetime takes an unused memory from agents, and erases nothing", async ({ open, service }) => {
  const { owner, agent, project } = await stageAges(service);
  const window = await open();
  await window.openProjectSettings("webshop");
  await window.fill("Assistant’s guess", "20");
  await window.press("Enter");
  const old = async () => (await owner.call("memory.list", { project, sort: "oldest" })).items[0];
  await expect.poll(old).toMatchObject({ text: OLD, state: "expired" });
  expect(await window.text(".pane-foot")).not.toContain("applies to new memories");
  expect(await old()).not.toHaveProperty("purge_at");
  expect(await recall(agent, project, "office")).toEqual([NEW]);
});

test("stating a purpose proposes a retention period, and sets none unasked", async ({ open, owner, project }) => {
  const window = await open();
  await window.openProjectSettings("webshop");
  await window.fill("Purpose", "Customer support");
  await window.press("Enter");
  await window.sees("A suggestion: erase each memory after");
  const { project: before, proposed_retention_days } = await owner.call("project.update", { project, dry_run: true });
  expect(before.rules.retention_days).toBeUndefined();

  await window.click("Set a retention period", ".notice");
  expect(await window.valueOf("Erase each memory after")).toBe(String(proposed_retention_days));
  await window.click("Set the period");
  await window.sees(`Every memory is erased ${proposed_retention_days?.toLocaleString("en")} days after`);
  expect(await window.text("main")).not.toContain("A suggestion");
});

test("Audit reports people’s data without a retention period, and sets one", async ({
  open,
  owner,
  agent,
  project,
}) => {
  await stagePeople(owner, agent, project);
  const window = await open();
  await window.goTo("Privacy desk", "Audit");
  await window.click("No retention period");
  await window.click("Set a retention period");
  await window.fill("Erase each memory after", "180");
  await window.click("Set the period");
  await window.dialogCloses();
  await expect.poll(() => window.text("main")).not.toContain("No retention period");
  expect((await owner.call("project.update", { project, dry_run: true })).project.rules.retention_days).toBe(180);
});
