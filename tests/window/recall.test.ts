import { dirname } from "node:path";
import { expect } from "vitest";
import { answerChooser, plant } from "./support/desktop";
import { test, writeAll } from "./support/fixtures";

const TEXTS = [
  "The staging database is PostgreSQL 16.",
  "The database is backed up nightly.",
  "The office is in Lisbon.",
];

test("the preview shows what an agent gets, why, and what it does not", async ({ open, agent, owner, project }) => {
  await writeAll(agent, project, TEXTS);
  const { id = "" } = await owner.call("memory.write", { project, text: "The old staging database ran on MySQL." });
  await owner.call("memory.pause", { ids: [id] });
  const window = await open();
  await window.goTo("webshop");
  await window.click("Project actions");
  await window.click("Try a question");
  await window.fill("Question", "staging database");
  await expect
    .poll(window.rows)
    .toEqual([
      expect.stringMatching(/PostgreSQL.*Same words.*No\. 1/),
      expect.stringMatching(/nightly.*No\. 2/),
      expect.stringMatching(/MySQL.*Withheld.*Paused/),
    ]);
  await window.sees("It has words of the question", ".detail-pane");
  expect(await window.text(".recall-summary")).toMatch(/2 memories · about \d+ words · 1 withheld/);
  await window.press("Enter", "End");
  await window.sees("This memory is paused.", ".detail-pane");
  expect((await owner.call("audit.list", { action: "read", agent: "claude-code" })).items).toEqual([]);

  await window.click("Exact text");
  const { block } = await agent.call("memory.recall", { project, query: "staging database" });
  await expect.poll(() => window.text(".recall-block")).toBe(block);
  await window.click("Exact text");

  await owner.call("memory.resume", { ids: [id] });
  await window.sees("3 memories", ".recall-summary");
  await window.fill("Question", "zebra");
  await window.sees("The assistant would be given nothing");
});

test("checks are saved from a preview and from a memory, and their rates are kept", async ({
  open,
  agent,
  owner,
  project,
}) => {
  await writeAll(agent, project, TEXTS);
  const window = await open();
  await window.goTo("webshop");
  await window.click("The office is in Lisbon");
  await window.click("More actions", ".detail-pane");
  await window.click("Save as a test question");
  await window.fill("A question that should find it", "Where is the office?");
  await window.press("Enter");
  await window.sees("Saved under Assistants");

  await window.openAssistant("claude-code", "Try a question");
  await window.fill("Question", "staging database");
  await window.click("The database is backed up");
  await window.click("Save as a test question");
  await window.goTo("Assistants", "Test questions");
  await expect
    .poll(async () => (await window.rows()).toSorted())
    .toEqual([
      expect.stringMatching(/Where is the office.*Found first/),
      expect.stringMatching(/staging database.*Found as no\. 2/),
    ]);
  await window.press("r");
  await window.sees("Hit rate100%Wrong memory first50%");

  await owner.call("memory.pause", { project, query: "Lisbon" });
  await window.sees("Not found", "[role=option]");
  await window.click("Run the test questions");
  await window.sees("Hit rate50%");
  expect(await window.texts(".recall-runs tbody td:nth-child(2)")).toEqual(["1 of 2", "2 of 2"]);

  await window.click("staging database");
  await window.sees("This comes first insteadThe staging database");
  await window.press("Delete");
  await expect.poll(window.rows).toHaveLength(1);
  await window.press("Control+z");
  await expect.poll(window.rows).toHaveLength(2);
});

test("a check is asked as the agent that it was previewed as", async ({ open, service, owner, project }) => {
  const { id: personal = "" } = (await owner.call("project.list", {})).items.find(({ personal }) => personal) ?? {};
  await owner.call("memory.write", { project: personal, text: "The office is in Lisbon.", category: "Places" });
  await owner.call("memory.write", { project, text: "The logo is green.", category: "Design" });
  await service.agent(owner, "design-bot", [project, personal], { categories: ["Design"] });
  const window = await open();
  await window.openAssistant("design-bot", "Try a question");
  await window.fill("Question", "office");
  await window.sees("Outside its access", "[role=option]");
  await window.click("Save as a test question");
  await window.goTo("Assistants", "Test questions");
  const asTheAgent = [expect.stringMatching(/Not found.*Asked as design-bot/)];
  await expect.poll(window.rows).toEqual(asTheAgent);

  await window.click("office");
  await window.press("Delete");
  await window.sees("No test questions yet");
  await window.press("Control+z");
  await expect.poll(window.rows).toEqual(asTheAgent);
  expect((await owner.call("check.list", {})).items).toMatchObject([{ project }]);
});

test("a run for one project leaves the overall rates as they are", async ({ open, owner, project }) => {
  const { id: found = "" } = await owner.call("memory.write", { project, text: "The office is in Lisbon." });
  const { id: missed = "" } = await owner.call("memory.write", { project: "Personal", text: "My bike is green." });
  await owner.call("check.add", { query: "office", memory: found });
  await owner.call("check.add", { query: "zebra", memory: missed });
  await owner.call("check.run", {});
  const window = await open();
  await window.goTo("Assistants", "Test questions");
  await window.click("Project", ".recall-summary");
  await window.click("webshop");
  await window.click("Run the test questions");
  await expect.poll(() => window.texts(".recall-runs tbody td:nth-child(2)")).toEqual(["1 of 1", "1 of 1"]);
  await window.sees("This project’s test questions over time");

  await window.goTo("Assistants", "Test questions");
  await window.sees("Hit rate50%");
  expect(await window.texts(".recall-runs tbody td:nth-child(2)")).toEqual(["1 of 2"]);
});

test("a damaged model says so, and can be turned off", async ({ open, service, owner }) => {
  for (const file of ["config.json", "tokenizer.json"]) plant(service, `model/${file}`, "{}");
  const folder = dirname(plant(service, "model/model.safetensors", "not a model"));
  const window = await open();
  await window.goTo("Settings");
  await window.sees("downloads the model from Hugging Face");
  await answerChooser(window, "pick_folder", folder);
  await window.click("Without the internet");
  await window.click("Use a folder");
  await window.sees("search goes by words alone");
  await window.sees((await owner.call("model.status", {})).problem ?? "its problem");
  await window.click("Turn off");
  await expect.poll(async () => (await owner.call("model.status", {})).state).toBe("off");
});

test("the English model is turned on and finds by meaning", { timeout: 240_000 }, async ({ open, service }) => {
  service.shareModels();
  const owner = service.owner();
  const { id: project } = await owner.call("project.create", { name: "webshop" });
  await writeAll(await service.agent(owner, "claude-code", [project]), project, [
    ...TEXTS,
    "The user drives a red car.",
  ]);
  const window = await open();
  await window.goTo("Settings");
  await window.click("Download and turn on");
  await expect.poll(() => window.text(".page"), { timeout: 180_000 }).toContain("Every memory can be found by meaning");
  await window.openAssistant("claude-code", "Try a question");
  await window.fill("Question", "Which vehicle do they own?");
  await window.sees("Its meaning is close to the question");
  expect((await window.rows())[0]).toMatch(/red car.*Similar meaning/);
});
