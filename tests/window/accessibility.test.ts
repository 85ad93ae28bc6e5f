import { expect } from "vitest";
import { test } from "./support/fixtures";
import { ANNA, stagePeople } from "./support/people";
import { stageScene } from "./support/scene";

for (const theme of ["light", "dark"]) {
  test(
    `every screen passes axe and fits the smallest window, ${theme}`,
    { timeout: 180_000 },
    async ({ service, owner, open }) => {
      const window = await open({ dark: theme === "dark" });
      await window.resize(900, 600);
      expect(await window.run(`return matchMedia("(prefers-color-scheme: ${theme})").matches`)).toBe(true);

      async function check(text: string) {
        await window.sees(text);
        expect.soft(await window.accessibilityViolations(), text).toEqual([]);
        const tooWide =
          await window.run(`return [...document.querySelectorAll("body, nav, .pane-top, .detail-pane, .page, .dialog-body")]
        .filter((element) => element.scrollWidth > element.clientWidth).map((element) => element.className)`);
        expect.soft(tooWide, text).toEqual([]);
      }
      async function checkDialog(chord: string, text: string) {
        await window.press(chord);
        await check(text);
        await window.press("Escape");
        await window.dialogCloses();
      }

      await check("See what your assistants remember");
      await stageScene(service, owner);
      await window.goTo("webshop");
      await window.click("Releases go out on Thursdays");
      await check("History");
      await checkDialog("e", "Correct this memory");
      await checkDialog("Delete", "will be erased for good");
      await checkDialog("x", "It is deleted 30 days later");
      await checkDialog("m", "Move this memory");
      await checkDialog("t", "From the same session");
      await checkDialog("Control+k", "Go to");
      await checkDialog("?", "Everywhere");
      await window.click("Project actions");
      await window.click("Show charts");
      await check("Written each week");
      await window.press("Escape");
      await window.dialogCloses();
      await window.press("Control+a");
      await check("selected");

      await window.click("Project actions");
      await window.click("Project settings");
      await check("Try a text");
      await window.click("Add a rule");
      await check("Nothing would change");
      await window.press("Escape");
      await window.goTo("Review");
      await window.click("When preparing invoices");
      await check("From the same source");
      await checkDialog("r", "will be erased for good");
      await window.goTo("Activity");
      await check("Given, in this order");
      await window.openAssistant("claude-code");
      await check("Where it came from");
      await window.click("Access");
      await check("What it may do");
      await checkDialog("e", "Limits and trust");
      await window.goTo("Assistants");
      await check("support-bot");
      await window.click("Connect an assistant");
      await check("Another program");
      await window.click("Cursor");
      await check("MEMPANE_TOKEN_FILE");
      await window.press("Escape");
      await window.goTo("Assistants", "Sessions");
      await check("What it wrote");
      await checkDialog("Delete", "cannot resume the task");
      await window.openImport();
      await check("Bring in what your assistants already know");
      await window.click("Paste text");
      await window.click("Somewhere else");
      await window.fill("Text to import", "Always run the linter before you push.");
      await check("Where is it from?");
      await window.click("Preview");
      await check("Approve the waiting instruction");
      await window.click("Import 1 memory");
      await check("The import is done");
      await window.click("Done");
      await window.openImport();
      await check("Its memories");
      await window.click("Export");
      await check("The file is not encrypted");
      await window.press("Escape");
      await window.openAssistant("claude-code", "Try a question");
      await window.fill("Question", "releases");
      await check("Why it ranked here");
      await window.click("Save as a test question");
      await window.goTo("Assistants", "Test questions");
      await window.click("Run the test questions");
      await check("All test questions over time");
      await window.goTo("Settings");
      await check("The key is in a file");

      const { id: crm } = await owner.call("project.create", { name: "crm" });
      await stagePeople(owner, await service.agent(owner, "crm-bot", [crm]), crm);
      await owner.call("request.save", { type: "erasure", subject: "Anna Berger" });
      await window.goTo("Privacy desk", "Audit");
      await check("For example");
      await window.goTo("Privacy desk");
      await check(ANNA.weak);
      await checkDialog("a", "How it is processed");
      await window.click("To tag");
      await check("Tag with a person");
      await window.goTo("Privacy desk", "Requests");
      await check(ANNA.weak);
      await checkDialog("n", "Who is asking");
      await window.press("Delete");
      await check("will be erased for good");
      await window.click("Erase for good");
      await check("Entry in the log");
      await window.click("Done");
    },
  );
}

test("in German, by keyboard alone, a starter topic keeps its stored name", async ({ open, owner, project }) => {
  await owner.call("settings.update", { language: "de" });
  await owner.call("memory.write", { project, text: "The shop could sell vouchers.", category: "Ideas" });
  const window = await open();
  await window.sees("Über Sie", "nav");
  await window.press("Control+1");
  await window.sees("Ideen", ".detail-pane");
  await window.press("Tab");
  expect(await window.run(`return document.activeElement.matches("main *")`)).toBe(true);

  await window.press("e");
  expect(await window.valueOf("Thema")).toBe("Ideen");
  await window.fill("Thema", "Entscheidungen");
  await window.press("Enter");
  await window.sees("Entscheidungen", ".detail-pane");
  expect((await owner.call("memory.list", { project })).items).toMatchObject([{ category: "Decisions" }]);
});

test("the check finds a planted fault", async ({ open }) => {
  const window = await open();
  await window.sees("See what your assistants remember");
  await window.run(`document.querySelector("h1").style.color = "#ddd"`);
  expect(await window.accessibilityViolations()).toEqual([expect.stringMatching(/^color-contrast/)]);
});
