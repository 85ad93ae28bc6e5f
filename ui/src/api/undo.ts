import { common } from "../i18n/common";
import { hasCode, hasKey } from "./errors";
import { change } from "./hooks";

/** Takes a change's id, or that of a rule which was made without review. */
export async function takeBack(id: string) {
  try {
    return await change("change.undo", { id });
  } catch (error) {
    const overtaken = (hasCode(error, "conflict") && !hasKey(error, "cancelled")) || hasCode(error, "not_found");
    throw overtaken ? new Error(common("undoTooLate"), { cause: error }) : error;
  }
}

/** Takes back what these replies report, the last first. There is none unless the service offers it for each. */
export function undoOf(...replies: { undo?: string }[]): (() => Promise<void>) | undefined {
  const ids = replies.flatMap(({ undo }) => undo ?? []);
  if (ids.length === 0 || ids.length < replies.length) return undefined;
  return async () => {
    for (const id of ids.toReversed()) await takeBack(id);
  };
}
