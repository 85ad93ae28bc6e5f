import type { Filter } from "../../../api/protocol";
import { navigate } from "../../../navigation/route";

export type ShowRows = (name: string, filter: Filter) => void;

/** Every figure opens the rows behind it. */
export function showRowsOf(project: string | undefined): ShowRows {
  return (name, filter) => navigate({ screen: "memories", project, preset: { name, filter } });
}
