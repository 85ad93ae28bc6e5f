import { renameSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import type { Client } from "./support/client";
import { answerChooser, plant, savedBy } from "./support/desktop";
import { test as base, writeAll } from "./support/fixtures";
import { ANNA, JONAS, stagePeople, storedTexts } from "./support/people";
import { letMomentPass } from "./support/repeats";
import { Service } from "./support/service";
import type { AppWindow } from "./support/window";

const test = base.extend<{ office: Client }>({
  // eslint-disable-next-line no-empty-pattern -- Vitest reads a fixture's dependencies from this pattern.
  office: async ({}, use) => {
    const service = new Service();
    await use(service.owner());
    service.stop();
  },
});

/** In one step, as device management does it. The first call must come before the service starts. */
function setPolicy(service: Service, text: string) {
  service.env.MEMPANE_POLICY = join(service.folder, "policy.toml");
  renameSync(plant(service, "policy.new", text), service.env.MEMPANE_POLICY);
}

async function openRequest(window: AppWindow, path: string) {
  await answerChooser(window, "pick_file", path);
  await window.click("Open a request from your firm…");
}

const POLICY = `blocked_words = ["Kestrel"]
blocked_sensitive = ["health"]
retention_days = 90
purposes = ["Customer support", "Bookkeeping"]
[controller]
name = "Nordlicht GmbH"
`;

test("what the firm has set is locked, and a policy that cannot be read says so everywhere", async ({
  service,
  open,
}) => {
  setPolicy(service, "# No rules yet");
  const project = await service.daysAgo(100, async (owner) => {
    const { id } = await owner.call("project.create", { name: "webshop" });
    await writeAll(owner, id, ["The old shop ran on one server."]);
    await writeAll(owner, "Personal", ["I take the early train."]);
    return id;
  });
  const owner = service.owner();
  const { id = "" } = await owner.call("memory.write", { project, text: "Kestrel launches in May." });
  await owner.call("memory.pause", { ids: [id] });
  setPolicy(service, POLICY);
  const window = await open();

  await window.goTo("Privacy desk", "Your firm");
  await window.sees("Nordlicht GmbH", ".locked");
  await window.sees("1 memory is past your firm’s retention period");
  await window.click("Include Personal");
  await window.sees("I take the early train.", "[role=dialog]");
  await window.press("Enter");
  await window.dialogCloses();
  expect((await owner.call("policy.get", {})).includes_personal).toBe(false);
  await window.click("Status report…");
  await window.sees("Left out", "[role=dialog]");
  expect(await savedBy(window, "Save the report…")).not.toContain("Kestrel");
  await window.dialogCloses();
  expect(await window.accessibilityViolations()).toEqual([]);

  await window.click("Show");
  await window.sees("Blocked by your firm", "main [role=option]");
  await window.sees("your firm’s policy blocks a word", ".detail-pane");
  expect(await window.detail()).not.toContain("Resume");

  await window.openProjectSettings("webshop");
  await window.sees("Kestrel", ".locked");
  await window.sees("Your firm keeps a memory for 90 days at most", ".pane-top");
  await window.choose("Purpose", "Bookkeeping");
  await expect.poll(async () => (await owner.call("project.get", { project })).purpose).toBe("Bookkeeping");

  setPolicy(service, `retention_days = 90\nblocked_words = "Kestrel`);
  await window.sees("at line 2", "main > [role=alert]");
  await window.sees("Nothing new is stored", "main > [role=alert]");
});

test("requests are answered with what was on show, and no answer gets lost", async ({ service, office, open }) => {
  setPolicy(service, `office_key = "${(await office.call("office.init", {})).key}"`);
  const owner = service.owner();
  const { id: project } = await owner.call("project.create", { name: "webshop" });
  await stagePeople(owner, await service.agent(owner, "claude-code", [project]), project);
  async function ask(type: "access" | "erasure") {
    const { id, file } = await office.call("office.ask", { type, subject: "Anna Berger" });
    return { id, path: plant(service, `${type}.request`, file?.content ?? "") };
  }
  const collect = (content: string) =>
    office.call("office.collect", { folder: plant(service, "answer.age", content), accept_new: true });
  const [access, erasure] = [await ask("access"), await ask("erasure")];
  const window = await open();
  await window.goTo("Review");

  await openRequest(window, access.path);
  await window.sees("Left out: nothing from there is sent", ".detail-pane");
  await window.sees("Review1", "nav");
  await window.click(`Theirs: ${ANNA.weak}`);
  await window.sees("phoned about a late delivery", ".report");
  await window.fill("More words to mask", "parcel");
  await window.press("Enter");
  await expect.poll(() => window.text(".report")).not.toContain("parcel");
  expect(await window.accessibilityViolations()).toEqual([]);
  await writeAll(owner, project, ["Anna Berger moved to Kiel."]);
  await window.click("Answer…");
  await window.sees("nothing was sent or erased");
  await window.sees("moved to Kiel", ".report");
  await letMomentPass(window);
  // An empty path is a cancelled dialog.
  await answerChooser(window, "save_file", "");
  await window.click("Answer…");
  await window.sees("Your answer is not saved yet");
  await window.goTo("Memories");
  await window.goTo("Review");
  await collect(await savedBy(window, "Save the answer…"));
  const report = JSON.stringify(await office.call("office.report", { id: access.id }));
  expect(report).toContain("moved to Kiel");
  expect(report).not.toContain("parcel");

  await openRequest(window, access.path);
  await window.click("Answer again");
  await window.dialogCloses();
  await window.click("Decline…");
  await savedBy(window, "Decline");
  await window.dialogCloses();

  await openRequest(window, erasure.path);
  await window.choose(`Erase or keep: ${ANNA.shared}`, "Keep: legal duty");
  await window.sees("6 memories", ".detail-pane [role=status]");
  await window.click("Erase and answer…");
  await window.sees("Erase Anna Berger?", "[role=dialog]");
  expect(await window.run("return document.activeElement.textContent")).toBe("Cancel");
  expect(await storedTexts(owner, project)).toContain(ANNA.tagged);
  await letMomentPass(window);
  const { request } = await collect(await savedBy(window, "Erase for good"));
  expect(request?.answered).toBe(1);
  expect(await storedTexts(owner, project)).toEqual([ANNA.shared, JONAS]);
  await expect.poll(() => window.text("body")).not.toContain("Anna");
});
