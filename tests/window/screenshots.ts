import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { stageList } from "./support/about";
import { plant } from "./support/desktop";
import { recall, test, writeAll } from "./support/fixtures";
import { Firm, stageDozen } from "./support/office";
import { ANNA, stagePeople } from "./support/people";
import { stageScene } from "./support/scene";
import { REPOSITORY, type Service } from "./support/service";
import { until } from "./support/webdriver";
import type { AppWindow } from "./support/window";

/** What ChatGPT might remember of an invented person. */
const MARTA = [
  "Name is Marta Oyelaran.",
  "Lives in Bristol.",
  "Lives in Leeds.",
  "Speaks English and Portuguese.",
  "Prefers short answers with bullet points.",
  "Prefers British spelling.",
  "Works as a landscape architect at a small firm.",
  "Is preparing a bid for a client's riverside park.",
  "Leads a team of four at work.",
  "Has a daughter named Ines, who is nine.",
  "Her husband Tom teaches chemistry.",
  "Has a greyhound called Biscuit.",
  "Is vegetarian and likes to cook Thai food.",
  "Drinks oat milk in her coffee.",
  "Plays the cello in an amateur orchestra.",
  "Enjoys hiking and wild swimming.",
  "Is planning a trip to Porto in May 2025.",
  "Prefers trains to flights when travelling.",
  "Has asthma and uses an inhaler.",
];

async function save(window: AppWindow, name: string) {
  writeFileSync(join(REPOSITORY, `docs/images/${name}.png`), await window.screenshot());
}

/** A folder with instructions, and Claude Code's own notes on it. */
function plantShop(service: Service): string {
  const folder = dirname(
    plant(service, "webshop/CLAUDE.md", "- Money is stored as integer cents.\n- The shop is written in Go.\n"),
  );
  const own = `.claude/projects/${folder.replace(/[^a-z0-9]/gi, "-")}`;
  const notes = [
    "The dev server listens on port 3000.",
    "Auth middleware is in src/auth.go.",
    "The cart test was flaky because of a shared Redis key.",
  ];
  plant(service, `${own}/memory/MEMORY.md`, notes.map((note) => `- ${note}\n`).join(""));
  plant(service, `${own}/first.jsonl`, `${JSON.stringify({ cwd: folder })}\n`);
  return folder;
}

test("About you, for the README", { timeout: 300_000 }, async ({ service, open }) => {
  service.shareModels();
  const owner = service.owner();
  await owner.call("model.install", { model: "english" });
  await until("the model", async () => (await owner.call("model.status", {})).state === "ready", 180_000);
  await stageList(owner, MARTA);
  await until("the topics", async () => (await owner.call("index.status", {})).pending === 0, 60_000);
  const { id: project } = await owner.call("project.create", { name: "riverside-park" });
  await writeAll(owner, project, ["The bid is due in spring.", "The site floods twice a year."]);
  await recall(await service.agent(owner, "Claude Desktop", ["Personal"]), "Personal", "What food does she like?");
  const window = await open();
  await window.resize(1280, 800);
  await window.sees("Marta", "main");
  await save(window, "about-light");
});

test("the other places, light", async ({ service, owner, open }) => {
  await stageScene(service, owner);
  const window = await open();
  await window.resize(1280, 800);
  await window.goTo("webshop");
  await window.click("Releases go out on Thursdays");
  await window.sees("History", ".detail-pane");
  await save(window, "memories-light");

  await owner.call("project.link", { project: "webshop", path: plantShop(service) });
  await writeAll(owner, "webshop", ["Never push directly to main."]);
  service.run("connect", "claude-code", "--yes");
  await window.openAssistant("Claude Code");
  await window.click("Auth middleware");
  await window.sees("History", ".detail-pane");
  await save(window, "assistant-light");

  const { id: crm } = await owner.call("project.create", { name: "crm" });
  await stagePeople(owner, await service.agent(owner, "crm-bot", [crm]), crm);
  await owner.call("request.save", { type: "erasure", subject: "Anna Berger", identity_checked: true });
  await window.goTo("Privacy desk", "Requests");
  await window.sees(ANNA.mention, ".detail-pane");
  await save(window, "request-light");
});

test("Review, dark", async ({ service, owner, open }) => {
  await stageScene(service, owner);
  const window = await open({ dark: true });
  await window.resize(1280, 800);
  await window.goTo("Review");
  await window.click("When preparing invoices");
  await window.sees("From the same source", ".detail-pane");
  await save(window, "review-dark");
});

test("Computers, light", { timeout: 180_000 }, async ({ service, open }) => {
  const firm = new Firm(service);
  onTestFinished(firm.stop);
  await stageDozen(firm, service);
  const window = await open();
  await window.resize(1280, 800);
  await window.goTo("Privacy desk", "Computers");
  await window.sees("follow the policy");
  await save(window, "computers-light");
});
