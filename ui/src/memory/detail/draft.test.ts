import { expect, test } from "vitest";
import type { Memory } from "../../api/protocol";
import { correctionOf, draftOf, takenOver } from "./draft";

const memory = {
  text: "Prefers e-mail.",
  kind: "semantic",
  category: "Contact",
  tags: ["crm"],
  source: { type: "record", ref: "crm/1" },
  subjects: [{ id: "p1", name: "Kim Lee" }],
} as Memory;

const correction = (edits: object) => correctionOf({ ...draftOf(memory), ...edits }, memory);

test("editing the text sends nothing else", () =>
  expect(correction({ text: "Prefers calls." })).toEqual({ text: "Prefers calls." }));

test("an emptied field is cleared", () => expect(correction({ category: " " })).toEqual({ category: null }));

test("a new reference keeps the source's type", () =>
  expect(correction({ reference: "crm/2" })).toEqual({ source: { type: "record", ref: "crm/2" } }));

test("a person who stays is named by id, since they may have a namesake", () => {
  expect(correction({ people: ["Kim Lee", "Ana Paz"] })).toEqual({ subjects: [{ id: "p1" }, "Ana Paz"] });
});

test("spaces around a value are no change", () =>
  expect(correction({ text: "Prefers e-mail. ", category: " Contact" })).toEqual({}));

test("what was typed beside a repeated text is parted by whether the memory has it", () => {
  const draft = { ...draftOf(), text: memory.text, tags: ["CRM"], category: "Other", key: "contact" };
  expect(takenOver(draft, memory)).toEqual({ taken: ["tags"], left: ["category", "key"] });
});
