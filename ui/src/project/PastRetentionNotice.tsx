import { useState } from "react";
import { useRpc } from "../api/hooks";
import type { Project } from "../api/protocol";
import { formatDate } from "../i18n/format";
import { DAY } from "../lib/days";
import { navigate } from "../navigation/route";
import { Button } from "../parts/Button";
import { Notice } from "../parts/Notice";
import { t } from "./retentionText";

/** What the project's retention period is about to erase, for as long as that can be stopped. */
export function PastRetentionNotice({ project: { id: project, rules } }: { project: Project }) {
  const [now] = useState(Date.now);
  const days = rules.retention_days;
  const filter = days ? { created_before: new Date(now - days * DAY).toISOString() } : undefined;
  const past = useRpc("memory.list", filter && { project, filter, sort: "oldest", limit: 20 }).data;
  if (!past?.total) return null;
  // A restricted person's memories have no date.
  const [first] = past.items.flatMap(({ purge_at }) => purge_at ?? []).toSorted();
  const show = () => navigate({ screen: "memories", project, preset: { name: t("pastPeriod"), filter } });
  return (
    <Notice
      tone="attention"
      title={t("waiting", { count: past.total })}
      action={<Button onClick={show}>{t("showWaiting")}</Button>}
    >
      {first ? t("waitingText", { day: formatDate(first) }) : t("waitingUndated")}
    </Notice>
  );
}
