import { useQuery } from "@tanstack/react-query";
import { Lock } from "lucide-react";
import { useState } from "react";
import { change } from "../api/hooks";
import type { PastRetention, Project } from "../api/protocol";
import { rpc } from "../api/rpc";
import { projectName } from "../i18n/common";
import { formatDate } from "../i18n/format";
import { useDebounced } from "../lib/useDebounced";
import { openDialog } from "../parts/dialogs";
import { Excerpts } from "../parts/EraseDialog";
import { TextField } from "../parts/fields";
import { FormDialog } from "../parts/FormDialog";
import { Notice } from "../parts/Notice";
import { Pending } from "../parts/Pending";
import { toast } from "../parts/toasts";
import { firmsLimit, retentionOf } from "../policy/retention";
import { t as housekeeping } from "./daysText";
import { t } from "./retentionText";

const LONGEST = 36_500;

/** Starts with the present period, or else with the one that the service proposes. */
export async function askRetention({ id }: Pick<Project, "id">) {
  const { project, proposed_retention_days } = await rpc("project.update", { project: id, dry_run: true });
  openDialog(<RetentionDialog project={project} start={project.rules.retention_days ?? proposed_retention_days} />);
}

export async function saveRetention({ id, rules }: Project, days: number | null) {
  const save = (retention_days: number | null) => change("project.update", { project: id, retention_days });
  await save(days);
  toast(t(days ? "saved" : "lifted"), () => save(rules.retention_days ?? null));
}

function RetentionDialog({ project, start }: { project: Project; start: number | undefined }) {
  const [typed, setTyped] = useState(String(start ?? ""));
  const days = Number(typed);
  const valid = Number.isInteger(days) && days >= 1 && days <= LONGEST;
  const settled = useDebounced(days, 250) === days;
  const preview = useQuery({
    queryKey: ["retention-preview", project.id, days],
    queryFn: () => rpc("project.update", { project: project.id, retention_days: days, dry_run: true }),
    enabled: valid && settled,
    staleTime: "static",
  });
  const shorter = days < (retentionOf(project).days ?? Infinity);
  // What the firm's period takes anyway is not this one's doing.
  const past = shorter ? preview.data?.past_retention : undefined;
  return (
    <FormDialog
      title={t("title", { name: projectName(project) })}
      submitLabel={t("confirm")}
      destroys={!!past?.count}
      // Only a period whose consequences are on show can be set.
      canSubmit={!!preview.data}
      onSubmit={() => saveRetention(project, days)}
    >
      <p className="muted">{t("retentionText")}</p>
      {firmsLimit(project) && <Notice icon={Lock}>{firmsLimit(project)}</Notice>}
      <TextField
        type="number"
        min={1}
        max={LONGEST}
        label={t("field")}
        unit={housekeeping("unit", { count: days })}
        error={typed !== "" && !valid ? housekeeping("needsDays") : undefined}
        value={typed}
        onChange={setTyped}
        onFocus={(event) => event.target.select()}
      />
      <div className="stack" role="status">
        {valid && !preview.data && <Pending error={preview.error} />}
        {preview.data && (past?.count ? <Past past={past} /> : <p>{t(shorter ? "nothingPast" : "notShorter")}</p>)}
      </div>
      <p className="hint">{t("exceptions")}</p>
    </FormDialog>
  );
}

function Past({ past: { count, memories, purge_at } }: { past: PastRetention }) {
  return (
    <>
      <Notice tone="attention" title={t("past", { count })}>
        {t("pastText", { count, day: formatDate(purge_at) })}
      </Notice>
      <Excerpts mentions={memories} total={count} />
    </>
  );
}
