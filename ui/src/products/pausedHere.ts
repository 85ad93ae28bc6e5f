import { rpc } from "../api/rpc";
import { formatList } from "../i18n/format";
import { BATCH } from "../lib/collections";
import { productName } from "./names";
import { t } from "./text";

/** A pause does not reach the products that these memories were pasted from. Says so, if there are any. */
export async function stillThereAfterPause(ids: string[]): Promise<string | undefined> {
  const { items } = await rpc("memory.list", { ids: ids.slice(0, BATCH), limit: BATCH });
  const names = [...new Set(items.flatMap(({ product }) => (product ? [productName(product)] : [])))];
  return names.length > 0 ? t("pausedHere", { name: formatList(names), count: ids.length }) : undefined;
}
