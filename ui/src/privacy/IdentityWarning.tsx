import type { PrivacyRequest } from "../api/protocol";
import { Notice } from "../parts/Notice";
import { t } from "./requestText";

export function IdentityWarning({ request }: { request: PrivacyRequest | undefined }) {
  return request?.identity_checked === false && <Notice tone="attention">{t("identityWarning")}</Notice>;
}
