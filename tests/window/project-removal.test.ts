import { expect } from "vitest";
import { test } from "./support/fixtures";

const NOTE = "The release notes are half written.";

test("a project that has only a session says so, and is reset", async ({ open, owner, agent, project }) => {
  await agent.call("session.update", { project, note: NOTE });
  const window = await open();
  await window.openProjectSettings("webshop");
  await window.click("Reset", ".page");
  await window.sees("1 session", "[role=dialog]");
  await window.click("Delete 1 session");
  await expect.poll(async () => (await owner.call("session.list", { project })).total).toBe(0);
});

test("a project that has only a session says so, and is deleted", async ({ open, owner, agent, project }) => {
  await agent.call("session.update", { project, note: NOTE });
  const window = await open();
  await window.openProjectSettings("webshop");
  await window.click("Delete project", ".page");
  await window.sees("1 session", "[role=dialog]");
  await window.click("Delete project");
  await expect.poll(async () => (await owner.call("project.list", {})).items).toMatchObject([{ personal: true }]);
});

test("the sample is not removed unseen once an agent has a session in it", async ({ open, service, owner }) => {
  const { id: project } = await owner.call("project.sample", {});
  const agent = await service.agent(owner, "claude-code", [project], { session: "Try things" });
  await agent.call("session.update", { project, note: NOTE });
  const window = await open();
  await window.goTo((await owner.call("project.list", {})).items.find(({ sample }) => sample)?.name ?? "");
  await window.click("Remove sample");
  await window.sees("1 session", "[role=dialog]");
  expect((await owner.call("session.list", { project })).total).toBe(1);
});
