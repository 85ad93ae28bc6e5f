import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished } from "vitest";
import { test } from "./support/fixtures";
import { doubleClick, letMomentPass } from "./support/repeats";
import { executable } from "./support/service";

const PASSPHRASE = "correct horse battery";

test("the unlocked window approves or declines a terminal’s command, and only on purpose", async ({
  open,
  owner,
  service,
}) => {
  await owner.call("key.move", { keystore: "passphrase", passphrase: PASSPHRASE });
  const window = await open();
  await window.click("Enter the passphrase");
  await window.fill("Passphrase", PASSPHRASE);
  await window.click("Unlock");
  await window.sees("Encrypted, with a passphrase");

  function start(name: string) {
    const command = spawn(executable("mempane"), ["project", "create", name], { env: service.env, stdio: "ignore" });
    onTestFinished(() => void command.kill());
    const ended = once(command, "exit").then(([code]) => code);
    return { command, ended };
  }
  const asks = (name: string) => window.sees(`project create ${name}`, "[role=dialog] code");

  const first = start("first");
  await asks("first");
  const second = start("second");
  await letMomentPass(window);
  await window.press("Enter", " ", "Control+Enter");
  expect(await window.accessibilityViolations()).toEqual([]);
  await asks("first");
  await doubleClick(window, "Approve");
  expect(await first.ended).toBe(0);

  await asks("second");
  await window.click("Decline");
  expect(await second.ended).not.toBe(0);

  const third = start("third");
  await asks("third");
  third.command.kill();
  await window.dialogCloses();
  expect(await window.texts(".sidebar-projects .truncate")).toEqual(["Personal", "first"]);
});
