import { rmSync } from "node:fs";
import { dirname } from "node:path";
import { expect } from "vitest";
import { answerChooser, plant } from "./support/desktop";
import { recall, test, writeAll } from "./support/fixtures";
import type { Service } from "./support/service";

const OFFICE = "The office is in Lisbon.";
const PARCELS = "Parcels leave at noon.";
const LOGO = "The logo is green.";

function repository(service: Service, name: string, url: string): string {
  return dirname(dirname(plant(service, `${name}/.git/config`, `[remote "origin"]\n\turl = ${url}\n`)));
}

test("memories move to another project, unless its rules object, and come back with undo", async ({
  open,
  owner,
  project,
}) => {
  const { id: billing } = await owner.call("project.create", { name: "billing" });
  await owner.call("project.update", { project: billing, blocked_words: ["logo"] });
  await writeAll(owner, project, [OFFICE, PARCELS, LOGO]);
  await writeAll(owner, billing, [PARCELS]);
  const window = await open();
  await window.goTo("webshop");
  await window.click(LOGO);
  await window.press("m");
  await window.choose("Move to", "billing");
  await window.click("Move");
  await window.sees(`because “${LOGO}” goes against`, "[role=dialog] [role=alert]");
  await window.choose("Move to", "Personal");
  await window.click("Move");
  await window.sees("Moved 1 memory to Personal", ".toast");
  await expect.poll(window.titles).toHaveLength(2);

  await window.press("Control+a");
  await window.click("Move to another project");
  await window.choose("Move to", "billing");
  await window.click("Move");
  await window.sees("Moved 2 memories to billing. Assistants do not get 1 memory there", ".toast");
  await expect.poll(window.titles).toEqual([]);
  await window.click("Undo");
  await expect.poll(async () => (await window.titles()).toSorted()).toEqual([PARCELS, OFFICE]);
  await window.goTo("Activity");
  await window.sees("Into billing", "[role=option]");
});

test("a project is merged into another after a preview, with its agents if that is ticked", async ({
  open,
  service,
  owner,
  agent,
  project,
}) => {
  const [path, own] = [
    repository(service, "billing", "git@example.com:team/billing.git"),
    dirname(plant(service, "webshop/a", "")),
  ];
  const { id: billing } = await owner.call("project.create", { name: "billing", path });
  await owner.call("project.link", { project, path: own });
  await writeAll(owner, project, [OFFICE, PARCELS]);
  const window = await open();
  await window.goTo("billing");
  await answerChooser(window, "pick_folder", own);
  await window.click("Project actions");
  await window.click("Link a folder");
  await window.sees("That folder belongs to another project", "[role=dialog]");
  await window.click("Cancel");

  await window.goTo("webshop");
  await window.click("Project actions");
  await window.click("Merge into another project");
  await window.choose("Merge into", "billing");
  await window.sees("2 memories move to billing");
  await window.sees("claude-code may see this project but not billing");
  expect(await window.accessibilityViolations()).toEqual([]);
  expect((await owner.call("memory.list", { project })).total).toBe(2);
  await window.click("Let it see all of billing");
  await window.click("MergeCtrl");
  await window.sees("Merged webshop into billing", ".toast");
  await window.sees("billing", "h1");
  expect(await recall(agent, billing, "office")).toEqual([OFFICE]);

  await window.openProjectSettings("billing");
  await window.sees(`Other folders${own}Repositoryexample.com/team/billing`, ".facts");
  await window.goTo("Activity");
  await window.sees("Projects merged", "[role=option]");
});

test("a new folder with a lost project’s remote joins it after one question", async ({ open, service, owner }) => {
  const old = repository(service, "shop", "git@example.com:team/shop.git");
  const { id: project } = await owner.call("project.create", { name: "shop", path: old });
  await writeAll(owner, project, [OFFICE]);
  rmSync(old, { recursive: true });
  const path = repository(service, "checkout", "https://example.com/team/shop");
  await owner.call("project.find", { path, create: true });
  const window = await open();
  await window.goTo("checkout");
  await window.sees("This folder seems to continue shop");
  await window.click("Join them…");
  await window.click("Join them", "[role=dialog]");
  await window.sees("shop", "h1");
  await expect.poll(window.titles).toEqual([OFFICE]);
  expect((await owner.call("project.list", {})).items).toMatchObject([{ personal: true }, { id: project, path }]);
});
