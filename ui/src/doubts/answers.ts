import type { ActionId } from "../actions/table";
import type { AboutSettle, Doubt } from "../api/protocol";

export interface Answer {
  action: Exclude<Extract<ActionId, `doubt.${string}`>, "doubt.start" | "doubt.skip">;
  settle: AboutSettle;
}

export const keyOf = ({ memories }: Doubt) => memories.map(({ id }) => id).join();

export function answersTo({ memories }: Doubt): Answer[] {
  const ids = memories.map(({ id }) => id);
  if (ids.length === 1) {
    return [
      { action: "doubt.right", settle: { right: ids } },
      { action: "doubt.wrong", settle: { wrong: ids } },
      { action: "doubt.private", settle: { private: ids } },
    ];
  }
  const [first, second] = [ids.slice(0, 1), ids.slice(1)];
  return [
    { action: "doubt.first", settle: { right: first, wrong: second } },
    { action: "doubt.second", settle: { right: second, wrong: first } },
    { action: "doubt.both", settle: { right: ids } },
  ];
}
