import { expect } from "vitest";
import { dragLine, focusLine, LIFE, linesUnder, paste, stageList } from "./support/about";
import type { Client } from "./support/client";
import { test } from "./support/fixtures";
import { doubleClick, letMomentPass, pressTwice } from "./support/repeats";

const UNKNOWN_WORDS = /\b(agents?|tokens?|held|grant|revoke|procedures?|recall|MCP|JSON|kind|revisions?|BERT)\b/i;

async function stored(owner: Client, text: string) {
  const { items } = await owner.call("memory.list", { project: "Personal" });
  return items.find((memory) => memory.text === text);
}

test("four clicks lead from an empty start to one's own memories, in plain words", async ({ open }) => {
  const window = await open({ dark: true });
  await window.resize(900, 600);
  async function check(text: string) {
    await window.sees(text);
    expect.soft(await window.text("main, [role=dialog]")).not.toMatch(UNKNOWN_WORDS);
    expect.soft(await window.accessibilityViolations(), text).toEqual([]);
  }
  await check("Download (134 MB)");
  await window.click("claude.ai");
  await check("In Claude, open Settings");
  await paste(window, Object.values(LIFE));
  await window.click("Import 9 memories");
  await check("1 pair disagrees, 1 date has passed, and 1 is sensitive");
  await window.click("Done");

  await check("Tomas Ferreira · 9 things, from claude.ai");
  await window.sees(`${LIFE.job}claude.ai· 12 months left`);
  await window.sees(`${LIFE.trip}claude.aiDate has passed`);
  expect(await window.text("main")).not.toContain("asthma");
  await window.sees("No assistant is connected yet. One that you connect can get these too.");
  await window.click("Health");
  await window.sees(`${LIFE.asthma}claude.aiWaiting`);
  await window.click("Duarte");
  expect(await window.texts(".about-people + ul .about-line-text")).toEqual([LIFE.brother]);
  expect(
    await window.run(`const page = document.querySelector(".about"); return page.scrollWidth - page.clientWidth`),
  ).toBe(0);
  await window.press("g");
  await check("Which is true?");
});

test("a line is corrected, paused and moved in place, and the page is live", async ({ open, service, owner }) => {
  await stageList(owner);
  const window = await open({ dark: true });
  await window.click(LIFE.chess);
  await window.press("Backspace");
  await window.type(" and go.");
  await window.press("Enter");
  await window.sees("1 corrected here");
  await window.press("p");
  await window.sees("Enjoys chess and go.ChatGPTPaused");
  await window.sees("ChatGPT still has it. Deleting it gives you a message for ChatGPT.", ".toast");
  expect(await window.accessibilityViolations()).toEqual([]);

  await window.press("t");
  await window.click("Work", "[role=menu]");
  await expect.poll(() => linesUnder(window, "Work")).toEqual([LIFE.job, "Enjoys chess and go."]);
  await window.press("ArrowUp", "c");
  await window.sees(`${LIFE.job}ChatGPTConfirmed`);

  await dragLine(window, LIFE.kettle, "Plans and places");
  await expect.poll(() => linesUnder(window, "Plans and places")).toContain(LIFE.kettle);
  await window.press("Control+z");
  await expect.poll(() => linesUnder(window, "Plans and places")).not.toContain(LIFE.kettle);

  await window.press("n");
  await window.fill("One thing, in a sentence", "Is allergic to wasps.");
  await window.press("Control+Enter");
  await window.sees("Is allergic to wasps.YouConfirmed", ".about-private [data-current]");

  const { project } = await owner.call("about.get", {});
  const assistant = await service.agent(owner, "Claude Desktop", [project], { session: "MCP, 2026-03-02 09:30:03" });
  await assistant.call("memory.recall", { project, query: "surveyor railway" });
  await window.sees("Claude Desktop was given 1 thing in 1 chat");
  await window.click("Claude Desktop was given");
  await window.sees("Chat begun on Mar 2, 2026", ".detail-pane");

  await window.resize(900, 600);
  await window.openAssistant("Claude Desktop");
  await window.sees(LIFE.job, ".gets-line");
  const cutOff = `return [...document.querySelectorAll(".gets-line > .grow, .gets-line > .grow *")]
    .filter((text) => text.textContent === arguments[0] && text.scrollWidth > text.clientWidth).length`;
  expect(await window.run(cutOff, LIFE.job)).toBe(0);
  await window.goTo("Review");
  await window.sees("What needs your decision");
  await window.click(LIFE.asthma);
  await window.sees("Personal · ChatGPT", "[role=option][aria-selected=true]");
  const waiting = (await stored(owner, LIFE.asthma))?.id ?? "";
  await owner.call("memory.pause", { ids: [waiting] });
  await window.sees("Paused", "[role=option][aria-selected=true]");
  await window.sees("Approving keeps it, still paused", ".detail-pane");
  await window.press("a");
  await expect.poll(() => stored(owner, LIFE.asthma)).toMatchObject({ state: "active", paused: true });

  await window.resize(1280, 800);
  await window.press("Control+k");
  await window.type("delete everything");
  await window.sees("Reset project Personal", "[role=dialog] [data-selected=true]");
  await window.press("Enter");
  await window.sees("ChatGPT still has", "[role=dialog]");
  const isInView = `const button = document.querySelector(".product-message .button");
    const { x, bottom } = button.getBoundingClientRect();
    return button.contains(document.elementFromPoint(x + 10, bottom - 2))`;
  expect(await window.run(isInView)).toBe(true);
});

test("the pass takes one decision for a key or click that comes twice, and takes it back", async ({ open, owner }) => {
  await stageList(owner);
  const window = await open();
  await window.click("Go through them");
  await window.sees("1 of 3");
  await doubleClick(window, "The first");
  await letMomentPass(window);
  await window.sees("2 of 3");
  expect(await stored(owner, LIFE.leeds)).toMatchObject({ confirmed: true });
  expect(await stored(owner, LIFE.porto)).toMatchObject({ state: "archived" });

  await pressTwice(window, "w");
  await letMomentPass(window);
  await window.sees("3 of 3");
  await window.press("Control+z");
  await window.sees(LIFE.trip, "[role=dialog]");
  await window.press("s");
  await window.sees(LIFE.asthma, "[role=dialog]");
  await window.sees("ChatGPT still has this, even if you answer “Private”", "[role=dialog]");
  await window.press("p");
  await window.sees("The one that you skipped stays as it is.");
  expect(await stored(owner, LIFE.trip)).toMatchObject({ state: "active", confirmed: false });
  expect(await stored(owner, LIFE.asthma)).toMatchObject({ state: "active", paused: true });

  await window.press("Escape");
  await window.sees("Your last answer: Private");
  await window.press("Control+z");
  await expect.poll(() => stored(owner, LIFE.asthma)).toMatchObject({ state: "pending", paused: false });
});

test("what is deleted here goes into a message, and the next paste shows what came of it", async ({ open, owner }) => {
  await stageList(owner);
  const window = await open();
  await focusLine(window, LIFE.chess);
  await pressTwice(window, "\uE017");
  await window.sees("1 deleted here");
  await window.sees(`Please forget these memories about me:\n- "${LIFE.chess}"`);
  await window.click("I have pasted it");
  await window.click("Delete 1 memory");
  await expect.poll(() => window.text("main")).not.toContain("Still in ChatGPT");
  expect(await stored(owner, LIFE.chess)).toBeUndefined();

  await window.click("Bring in more");
  await window.click("Import pasted text");
  const job = "Works as a senior surveyor for a railway company.";
  const added = ["Was diagnosed with hay fever.", "- His Netflix password is Biscuit2019!"];
  await paste(window, [...Object.values({ ...LIFE, job, kettle: "Grows tomatoes." }), ...added]);
  await window.sees("His Netflix password is …Pasted text, line 11 · It holds a password.");
  expect(await window.dialog()).not.toMatch(/Biscuit|Say where/);
  await window.click("Import");
  await window.sees("delete it there.“His Netflix password is …”");
  await window.sees("ChatGPT still has 1 thing that you corrected or deleted here");
  await window.sees(`- "${LIFE.chess}"`, "[role=dialog]");
  await window.sees(`No longer in ChatGPT, but still here${LIFE.kettle}`);
  await window.sees("2 new");
  await window.click("Drop the older line");
  await expect.poll(() => stored(owner, LIFE.job)).toMatchObject({ state: "archived" });
  expect(await window.accessibilityViolations()).toEqual([]);
  await window.click("Go through them");
  await window.sees("1 of 1");
  await window.sees("hay fever", "[role=dialog]");
});

test("elsewhere a pasted memory names its product, and its names are offered as people", async ({ open, owner }) => {
  await stageList(owner, [LIFE.chess, LIFE.brother, LIFE.asthma]);
  const window = await open();
  await window.goTo("Personal");
  await window.sees(LIFE.chess);
  expect(await window.texts("input[placeholder='Search 2 memories']")).toHaveLength(1);
  await window.press("/");
  await window.type("asthma");
  await window.sees("The filters hide 1 match");
  await window.click("Search without filters");
  await expect.poll(window.titles).toEqual([LIFE.asthma]);
  await window.goTo("Personal");
  await window.click(LIFE.chess);
  await window.sees("Pasted from ChatGPT", ".detail-pane");
  await window.press("Delete");
  await window.sees("ChatGPT still has this");
  await window.sees(`- "${LIFE.chess}"`, "[role=dialog]");
  await window.press("Escape");

  await window.goTo("Privacy desk", "People");
  await window.click("To tag");
  await window.click("Duarte");
  await window.click("Tag");
  await expect.poll(() => stored(owner, LIFE.brother)).toMatchObject({ subjects: [{ name: "Duarte" }] });
});
