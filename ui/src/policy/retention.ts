import type { Project } from "../api/protocol";
import { t } from "./text";

/** The shorter of the project's own period and the firm's, and whether that is the firm's. */
export function retentionOf({ rules, firm_rules }: Project) {
  const [own, firms] = [rules.retention_days, firm_rules?.retention_days];
  const isFirms = !!firms && firms <= (own ?? Infinity);
  return { days: isFirms ? firms : own, isFirms };
}

/** Goes with every offer to change a period, which cannot outlast the firm's. */
export function firmsLimit(project: Project | undefined) {
  const count = project?.firm_rules?.retention_days;
  return count ? t("limit", { count }) : undefined;
}
