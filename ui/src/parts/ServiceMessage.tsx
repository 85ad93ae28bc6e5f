import type { RpcError } from "../api/protocol";
import { errorText, isKnown } from "../i18n/errors/errorText";

/** An error without a translation is marked as English, so that a screen reader pronounces it so. */
export function ServiceMessage({ error }: { error: RpcError }) {
  return isKnown(error) ? errorText(error) : <span lang="en">{error.message}</span>;
}
