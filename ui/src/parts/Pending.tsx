import { retryFailed } from "../api/cache";
import { hasKey } from "../api/errors";
import { common } from "../i18n/common";
import { errorText } from "../i18n/errors/errorText";
import { Button } from "./Button";
import { Notice } from "./Notice";

/** Stands in for a part of a pane or dialog that has not been read yet, or could not be. */
export function Pending({ error }: { error: unknown }) {
  if (!error) return <p className="muted">{common("loading")}</p>;
  const cancelled = hasKey(error, "cancelled");
  const retry = cancelled && <Button onClick={retryFailed}>{common("retry")}</Button>;
  return (
    <Notice tone={cancelled ? "neutral" : "danger"} action={retry} alert>
      {errorText(error)}
    </Notice>
  );
}
