// What an assistant gets, as the rows of one list.
import type { ContextItem, Memory, Withheld } from "../../../api/protocol";
import { shortPath } from "../../../lib/paths";
import { reveal } from "../../../lib/text";
import type { RowGroup } from "../../../parts/rowLayout";
import { t } from "./text";

export interface MemoryLine {
  id: string;
  group: RowGroup;
  memory: Memory;
  /** Why the assistant does not get it. `stopped`: a problem of the client's stands in the way. */
  out?: Withheld | "stopped";
}

/** Stands for a file whose lines Mempane does not know, or has something to say about. */
export interface FileLine {
  id: string;
  group: RowGroup;
  file: ContextItem;
}

export type Line = MemoryLine | FileLine;

export interface Gathered {
  /** In the profile's order. */
  profile: Memory[];
  profileStopped: boolean;
  files: { item: ContextItem; memories: Memory[] }[];
  /** What the profile leaves out, and what is paused. */
  withheld: { memory: Memory; reason: Withheld }[];
}

function fileLines({ item, memories }: Gathered["files"][number]): Line[] {
  const name = shortPath(item.from);
  const note = item.managed ? t.or(`note.${item.kind}`, "", { name }) : reveal(name);
  const group = { key: item.from, name: t.word("group", item.kind), note };
  const lines = memories
    .filter(({ file, paused }) => file?.path === item.from && (file.line !== undefined || paused))
    .toSorted((a, b) => (a.file?.line ?? Number.MAX_SAFE_INTEGER) - (b.file?.line ?? Number.MAX_SAFE_INTEGER))
    .map((memory): Line => ({
      id: memory.id,
      group,
      memory,
      out: memory.file?.line === undefined ? "paused" : undefined,
    }));
  const needsRow = lines.length === 0 || !!item.unloaded_bytes || !!item.remarks?.length;
  return needsRow ? [...lines, { id: item.from, group, file: item }] : lines;
}

export function linesOf({ profile, profileStopped, files, withheld }: Gathered): Line[] {
  const fromMempane = (key: "rules" | "notes") => ({ key, name: t(`group.${key}`), note: t("fromMempane") });
  const notGiven = { key: "notGiven", name: t("group.notGiven") };
  const given = profileStopped ? [] : profile;
  const all: Line[] = [
    ...given.filter(({ rule }) => rule).map((memory) => ({ id: memory.id, group: fromMempane("rules"), memory })),
    ...given.filter(({ rule }) => !rule).map((memory) => ({ id: memory.id, group: fromMempane("notes"), memory })),
    ...files.flatMap(fileLines),
    ...(profileStopped ? profile : []).map((memory): Line => ({
      id: memory.id,
      group: notGiven,
      memory,
      out: "stopped",
    })),
    ...withheld.map(({ memory, reason }) => ({ id: memory.id, group: notGiven, memory, out: reason })),
  ];
  // A paused line of a file is among the paused memories too.
  const seen = new Set<string>();
  return all.filter(({ id }) => !seen.has(id) && seen.add(id));
}
