import i18next from "i18next";
import { beforeEach, expect, test } from "vitest";
import { ERRORS, type RpcError } from "../../api/protocol";
import { keysOf } from "../../lib/collections";
import { reasonText } from "../../memory/reasonText";
import { locale } from "../catalogue";
import { ENGLISH } from "./english";
import { errorText, PLACEHOLDER } from "./errorText";
import { GERMAN } from "./german";

/** `setLanguage` needs a document. */
async function speak(tag: string) {
  await i18next.changeLanguage(tag);
  locale.set(tag);
}

beforeEach(() => speak("de-DE"));

const error = (key: string, args: RpcError["args"] = {}): RpcError => ({
  code: "invalid",
  key,
  args,
  message: "From the service.",
});
const password = error("gate_rule", { rule: "password", wording: "For an agent." });

test.each([
  ["English", ENGLISH],
  ["German", GERMAN],
])("each %s wording uses only the arguments of its error", (_, wordings) => {
  const foreign = keysOf(ERRORS).flatMap((key) =>
    (wordings[key].match(PLACEHOLDER) ?? []).filter((name) => !ERRORS[key].includes(name)).map((name) => key + name),
  );
  expect(foreign).toEqual([]);
});

test.each([
  [error("row_has_no_text"), "Die Zeile hat keinen Text."],
  [error("over_limit", { field: "tags[3]", limit: "2 KiB" }), "„Schlagwörter“ überschreitet die Grenze von 2 KiB."],
  [error("too_many_files", { limit: "50000" }), "Der Import überschreitet die Grenze von 50.000 Dateien."],
  [error("field_required", { field: "name" }), "`name` fehlt."],
  [
    error("cannot_read", { path: "/a", reason: "Permission denied (os error 13)" }),
    "/a lässt sich nicht lesen: Keine Berechtigung.",
  ],
  [
    error("in_item", { index: "2", cause: error("label_refused", { field: "name", cause: password }) }),
    "In `items[2]`: „Name“ kann nicht gespeichert werden. " +
      "Der Text enthält ein Passwort. Nennen Sie den Ablageort, nicht den Wert.",
  ],
  [
    error("cannot_read", { path: "{reason} $& $t(cancel) <b>\u202E", reason: "odd" }),
    "{reason} $& $t(cancel) <b>‹U+202E› lässt sich nicht lesen: odd.",
  ],
  [error("from_a_newer_service"), "From the service."],
  [error("constructor"), "From the service."],
  [error("gate_rule", { rule: "new_rule", wording: "From the service." }), "From the service."],
])("in German: $key", (thrown, german) => {
  expect(errorText(thrown)).toBe(german);
});

test("a reason without a rule goes by its error", () => {
  expect(reasonText({ code: "invalid", message: "", error: error("text_empty") })).toBe("Der Text fehlt.");
});

test("English goes by the key too", async () => {
  await speak("en-GB");
  expect(errorText(error("label_refused", { field: "name", cause: password }))).toBe(
    "`name` cannot be stored. It holds a password. Say where it is kept, not what it is.",
  );
});
