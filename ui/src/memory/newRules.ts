// Rules that the user's own words made without review. They are in force, and wait only to be kept or taken back.
import type { Changed, Filter, Memory } from "../api/protocol";
import { takeBack, undoOf } from "../api/undo";
import { toast } from "../parts/toasts";
import { t } from "./quoteText";

export const NEW_RULES: Filter = { rule: true, confirmed: false, state: "active" };

export const isNewRule = ({ rule, confirmed, state }: Memory) => rule && !confirmed && state === "active";

export async function undoRules(ids: string[]) {
  const replies: Changed[] = [];
  for (const id of ids) replies.push(await takeBack(id));
  const sentences = [t("takenBack", { count: ids.length })];
  if (replies.some(({ changed }) => changed > 1)) sentences.push(t("replacedIsBack"));
  toast(sentences.join(". "), undoOf(...replies));
}
