import { dirname } from "node:path";
import { expect } from "vitest";
import { plant } from "./support/desktop";
import { test, writeAll } from "./support/fixtures";

test("what has passed and a path that is gone are marked, until they are corrected", async ({
  open,
  service,
  owner,
}) => {
  const path = dirname(dirname(plant(service, "code/shop/src/cart.ts", "")));
  const { id: project } = await owner.call("project.create", { name: "shop", path });
  await writeAll(owner, project, ["The cart is in src/cart.ts.", "Prices are worked out in src/prices.ts."]);
  await owner.call("memory.write", {
    project,
    text: "The code freeze lasts until 14 March 2024.",
    observed_at: "2024-03-01T12:00:00Z",
  });
  const window = await open();
  const marks = () => window.texts(".row-title .badge");
  await window.goTo("shop");
  await expect.poll(marks).toEqual(["Date has passed", "Path missing"]);
  await window.click("Prices are worked out");
  await window.sees("the project’s folder no longer has: src/prices.ts", ".detail-pane");
  await window.click("The code freeze");
  await window.sees("is over (until Mar 14, 2024)", ".detail-pane");
  expect(await window.accessibilityViolations()).toEqual([]);

  // The date came from the text, so it must go with it.
  await window.press("e");
  await window.sees("Correct this memory");
  await window.press("Control+a");
  await window.type("There is no code freeze.");
  await window.press("Control+Enter");
  await expect.poll(marks).toEqual(["Path missing"]);
});
