import { useState } from "react";
import { useRpc } from "../api/hooks";
import type { Project } from "../api/protocol";
import { formatDate } from "../i18n/format";
import { DAY } from "../lib/days";
import { navigate } from "../navigation/route";
import { Button } from "../parts/Button";
import { Notice } from "../parts/Notice";
import { firmsLimit, retentionOf } from "../policy/retention";
import { t } from "./retentionText";

/** What the project's retention period, or the firm's, is about to erase. */
export function PastRetentionNotice({ project }: { project: Project }) {
  const [now] = useState(Date.now);
  const { days, isFirms } = retentionOf(project);
  const filter = days ? { created_before: new Date(now - days * DAY).toISOString() } : undefined;
  const past = useRpc("memory.list", filter && { project: project.id, filter, sort: "oldest", limit: 20 }).data;
  if (!past?.total) return null;
  // A restricted person's memories have no date.
  const [first] = past.items.flatMap(({ purge_at }) => purge_at ?? []).toSorted();
  const show = () => navigate({ screen: "memories", project: project.id, preset: { name: t("pastPeriod"), filter } });
  return (
    <Notice
      tone="attention"
      title={t("waiting", { count: past.total })}
      action={<Button onClick={show}>{t("showWaiting")}</Button>}
    >
      {first ? t(isFirms ? "waitingFixed" : "waitingText", { day: formatDate(first) }) : t("waitingUndated")}{" "}
      {firmsLimit(project)}
    </Notice>
  );
}
