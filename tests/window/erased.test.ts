import { expect } from "vitest";
import { test } from "./support/fixtures";
import { ANNA, stagePeople } from "./support/people";

test("what is erased elsewhere leaves an open report", async ({ open, owner, agent, project }) => {
  await stagePeople(owner, agent, project);
  const window = await open();
  await window.goTo("Privacy desk");
  await window.click("Anna Berger");
  await window.click("Access report");
  await window.sees(ANNA.guess, "[role=dialog]");

  const { items } = await owner.call("memory.list", { project });
  await owner.call("memory.erase", { ids: items.filter(({ text }) => text === ANNA.guess).map(({ id }) => id) });
  await expect.poll(() => window.text("body")).not.toContain(ANNA.guess);
  await window.sees("Anna Berger", "[role=dialog] .report");
});
