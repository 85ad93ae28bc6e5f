import { expect } from "vitest";
import { recall, test, writeAll } from "./support/fixtures";

test("a session shows its state and traffic live, and is closed and erased", async ({
  open,
  agent,
  owner,
  project,
}) => {
  const window = await open();
  await window.goTo("Assistants", "Sessions");
  await window.sees("No sessions yet");

  await agent.call("session.update", { project, step: "Tagged the build", summary: "Nearly ready to ship." });
  await agent.call("session.update", { project, note: "The changelog is late", approval: "Publish to production?" });
  await agent.call("checkpoint.put", { project, items: [{ key: "a", data: "AA==" }] });
  await writeAll(agent, project, ["Releases go out on Thursdays."]);
  await owner.call("memory.write", { project, text: "The office is in Lisbon." });
  await recall(agent, project, "office");
  await expect
    .poll(window.rows)
    .toEqual([expect.stringMatching(/Plan the release.*Waits for 1 approval.*claude-code.*Erased in 30 days if idle/)]);
  await expect
    .poll(window.detail)
    .toMatch(
      /Publish to production.*Nearly ready.*Tagged the build.*changelog.*Checkpoints1.*it read.*Lisbon.*it wrote.*Thursdays/,
    );

  await window.press("c");
  await window.click("Close session");
  await expect.poll(window.rows).toEqual([expect.stringMatching(/Closed.*Erased in [67] days$/)]);

  await window.press("Delete");
  await window.sees("Nearly ready to ship.", "[role=dialog]");
  await window.click("Erase session");
  await window.sees("No sessions yet");
  expect((await agent.call("session.get", { project })).steps).toEqual([]);
  expect((await owner.call("memory.list", { project })).total).toBe(2);
});
