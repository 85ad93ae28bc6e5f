import type { Memory } from "../../api/protocol";
import { languageInUse } from "../../i18n/catalogue";
import { formatDay, formatNumber } from "../../i18n/format";
import { localDay } from "../../lib/days";
import { createStore } from "../../lib/store";
import { reveal } from "../../lib/text";
import { categoryName } from "../../memory/categories";
import { actorName, sourceLabel } from "../../memory/describe";
import type { RowGroup } from "../../parts/rowLayout";
import { t } from "./text";

export const GROUPINGS = ["day", "topic", "source", "none"] as const;
export type Grouping = (typeof GROUPINGS)[number];

/** It outlasts a visit, so that every project is seen the same way. */
export const chosenGrouping = createStore<Grouping>("day");

export const topicOf = ({ category }: Memory) => category && reveal(categoryName(category));

/** Whoever wrote it, or the product or file that it was imported from. */
export function originOf(memory: Memory): string {
  if (memory.author !== "import") return actorName(memory.author, memory.author_name);
  return sourceLabel({ ...memory, confirmed: false }).text;
}

function groupIn(grouping: Grouping, memory: Memory): RowGroup {
  if (grouping === "day") return { key: localDay(new Date(memory.created_at)), name: formatDay(memory.created_at) };
  const name = grouping === "topic" ? topicOf(memory) : originOf(memory);
  return { key: name?.toLowerCase() ?? "", name: name || t("noTopic") };
}

/** The rows of each group keep their order. Days follow the list; other groups go by name, the nameless one last. */
export function grouped(items: Memory[], grouping: Grouping) {
  const groups = new Map<string, RowGroup & { members: Memory[] }>();
  for (const memory of items) {
    const group = groupIn(grouping, memory);
    if (!groups.has(group.key)) groups.set(group.key, { ...group, members: [] });
    groups.get(group.key)?.members.push(memory);
  }
  const ordered = [...groups.values()];
  if (grouping !== "day")
    ordered.sort((a, b) => Number(!a.key) - Number(!b.key) || a.name.localeCompare(b.name, languageInUse()));
  const byId = new Map<string, RowGroup>(
    ordered.flatMap(({ key, name, members }) => {
      const group = { key, name, note: formatNumber(members.length) };
      return members.map(({ id }) => [id, group] as const);
    }),
  );
  return {
    items: ordered.flatMap(({ members }) => members),
    groupOf: (memory: Memory) => byId.get(memory.id) ?? groupIn(grouping, memory),
  };
}
