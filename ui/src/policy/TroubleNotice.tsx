import "./policy.css";
import { useRpc } from "../api/hooks";
import { errorText } from "../i18n/errors/errorText";
import { Notice } from "../parts/Notice";
import { t } from "./text";

/** Says so while the firm's policy cannot be read. */
export function TroubleNotice() {
  const trouble = useRpc("policy.get", {}).data?.trouble;
  if (!trouble) return null;
  return (
    <Notice tone="danger" title={t("trouble")} alert>
      <span className="policy-trouble">{errorText(trouble)}</span>
    </Notice>
  );
}
