import type { Kind, Memory, MemoryCorrect, MemoryWrite, Person } from "../../api/protocol";
import { keysOf, sameJson } from "../../lib/collections";
import { endOfDay, type LocalDay, localDay } from "../../lib/days";

/** What the editor's fields hold. */
export interface Draft {
  text: string;
  kind: Kind;
  category: string;
  tags: string[];
  people: string[];
  key: string;
  purpose: string;
  reference: string;
  lastDay?: LocalDay;
}

const nameOf = (person: Person) => person.name ?? person.external_id ?? person.id;

export function draftOf(memory?: Memory): Draft {
  return {
    text: memory?.text ?? "",
    kind: memory?.kind ?? "semantic",
    category: memory?.category ?? "",
    tags: memory?.tags ?? [],
    people: memory?.subjects.map(nameOf) ?? [],
    key: memory?.key ?? "",
    purpose: memory?.purpose ?? "",
    reference: memory?.source.ref ?? "",
  };
}

export function writeOf(draft: Draft): MemoryWrite {
  const given = (value: string) => value.trim() || undefined;
  return {
    text: draft.text,
    kind: draft.kind,
    source: { type: "user", ref: given(draft.reference) },
    category: given(draft.category),
    tags: draft.tags,
    subjects: draft.people,
    key: given(draft.key),
    purpose: given(draft.purpose),
    expires_at: draft.lastDay && endOfDay(draft.lastDay).toISOString(),
  };
}

/** Only the fields that were edited, so that saving after a conflict keeps the other side's changes to the rest. */
export function correctionOf(draft: Draft, opened: Memory): Omit<MemoryCorrect, "id" | "revision"> {
  const before = draftOf(opened);
  // Spaces around a value are not stored. Sending the text for them alone would confirm it.
  const stored = (value: Draft[keyof Draft]) => (typeof value === "string" ? value.trim() : value);
  const edited = (field: keyof Draft) => !sameJson(stored(draft[field]), stored(before[field]));
  // People who stay are named by id, because a name may fit several.
  const known = [...opened.subjects];
  const person = (name: string) => {
    const index = known.findIndex((subject) => nameOf(subject) === name);
    const [subject] = index < 0 ? [] : known.splice(index, 1);
    return subject ? { id: subject.id } : name;
  };
  return {
    ...(edited("text") && { text: draft.text }),
    ...(edited("kind") && { kind: draft.kind }),
    ...(edited("category") && { category: draft.category.trim() || null }),
    ...(edited("tags") && { tags: draft.tags }),
    ...(edited("people") && { subjects: draft.people.map(person) }),
    ...(edited("key") && { key: draft.key.trim() || null }),
    ...(edited("purpose") && { purpose: draft.purpose.trim() || null }),
    ...(edited("reference") && { source: { type: opened.source.type, ref: draft.reference.trim() || undefined } }),
  };
}

/** What was typed beside a text that was already stored, parted by whether that memory has it now. */
export function takenOver(draft: Draft, existing: Memory) {
  const now = draftOf(existing);
  const same = (typed: string, stored: string) => typed.trim().toLowerCase() === stored.toLowerCase();
  const one = (typed: string, stored: string) => (typed.trim() ? same(typed, stored) : undefined);
  const all = (typed: string[], stored: string[]) =>
    typed.length > 0 ? typed.every((entry) => stored.some((other) => same(entry, other))) : undefined;
  const has = {
    kind: draft.kind === draftOf().kind ? undefined : draft.kind === now.kind,
    category: one(draft.category, now.category),
    subjects: all(draft.people, now.people),
    tags: all(draft.tags, now.tags),
    reference: one(draft.reference, now.reference),
    purpose: one(draft.purpose, now.purpose),
    key: one(draft.key, now.key),
    lastDay: one(draft.lastDay ?? "", existing.chosen_expiry ? localDay(new Date(existing.chosen_expiry)) : ""),
  };
  const fields = (taken: boolean) => keysOf(has).filter((field) => has[field] === taken);
  return { taken: fields(true), left: fields(false) };
}

/** The values as they were sent, under the field names that the gate's reasons use. */
export function valuesByField(draft: Draft): Record<string, string> {
  return {
    text: draft.text,
    category: draft.category.trim(),
    key: draft.key.trim(),
    purpose: draft.purpose.trim(),
    "source.ref": draft.reference.trim(),
    ...Object.fromEntries(draft.tags.map((tag, index) => [`tags[${index}]`, tag])),
  };
}
