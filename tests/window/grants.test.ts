import { expect } from "vitest";
import { recall, test } from "./support/fixtures";

const TECH = "The staging database is PostgreSQL 16.";

test("a grant’s categories are chosen from its projects’, and a new name is pointed out", async ({
  open,
  owner,
  agent,
  project,
}) => {
  await owner.call("memory.write", { project, text: TECH, category: "Tech" });
  await owner.call("memory.write", { project, text: "Staging costs 40 euros a month.", category: "Money" });
  await owner.call("memory.write", { project: "Personal", text: "My bike is green.", category: "Leisure" });
  const window = await open();
  const ticked = () => window.texts("details .choice:has(:checked)");
  await window.openAssistant("claude-code", "Access");
  await window.click("Change…");
  await window.click("Limits and trust");
  await window.sees("Money", "details .choices");
  expect(await window.dialog()).not.toContain("Leisure");
  await window.click("Decisions");
  for (const name of ["tech", "Shipping"]) {
    await window.fill("Topics that do not exist yet", name);
    await window.press("Enter");
  }
  await expect.poll(ticked).toEqual(["Decisions", "Tech"]);
  expect(await window.accessibilityViolations()).toEqual([]);
  await window.click("Save");

  await window.sees("None of its projects has the topic Shipping", ".access");
  expect((await owner.call("agent.list", {})).items).toMatchObject([
    { grant: { categories: ["Decisions", "Tech", "Shipping"] } },
  ]);
  expect(await recall(agent, project, "staging")).toEqual([TECH]);

  await owner.call("memory.write", { project, text: "Parcels leave at noon.", category: "Shipping" });
  await expect.poll(() => window.text(".access")).not.toContain("None of its projects");
  await window.click("Change…");
  await expect.poll(ticked).toEqual(["Decisions", "Shipping", "Tech"]);
});
