import { skipToken, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { change, useProjects } from "../api/hooks";
import type { Merged } from "../api/protocol";
import { rpc } from "../api/rpc";
import { projectName } from "../i18n/common";
import { navigate } from "../navigation/route";
import { Choice } from "../parts/fields";
import { FormDialog } from "../parts/FormDialog";
import { Notice } from "../parts/Notice";
import { Pending } from "../parts/Pending";
import { toast } from "../parts/toasts";
import { DestinationField, nameBlockedMemory } from "./moving";
import { t } from "./movingText";
import { projectNameIn } from "./names";

interface Props {
  from: string;
  proposed?: string;
  /** Why it opens, when nobody asked to merge. */
  note?: string;
}

export function MergeDialog({ from, proposed = "", note }: Props) {
  const name = projectNameIn(useProjects(), from);
  const [into, setInto] = useState(proposed);
  const [extend, setExtend] = useState(false);
  // Without `extend_grants`, so that the names stay on show beside the tick.
  const preview = useQuery({
    queryKey: ["merge-preview", from, into],
    queryFn: into ? () => rpc("project.merge", { from, into, dry_run: true }).catch(nameBlockedMemory) : skipToken,
    staleTime: "static",
  });
  const plan = preview.data;

  function choose(project: string) {
    setInto(project);
    setExtend(false);
  }

  async function merge() {
    const { project } = await change("project.merge", { from, into, extend_grants: extend }).catch(nameBlockedMemory);
    navigate({ screen: "memories", project: project.id });
    toast(t("merged", { from: name, into: projectName(project) }));
  }

  return (
    <FormDialog title={t("mergeTitle", { name })} submitLabel={t("merge")} destroys canSubmit={!!plan} onSubmit={merge}>
      {note && <Notice>{note}</Notice>}
      <DestinationField label={t("mergeInto")} except={from} value={into} onChange={choose} />
      {into && (plan ? <Plan plan={plan} extend={extend} onExtend={setExtend} /> : <Pending error={preview.error} />)}
      <p className="muted">{t("mergeText", { name })}</p>
    </FormDialog>
  );
}

function Plan({ plan, extend, onExtend }: { plan: Merged; extend: boolean; onExtend: (extend: boolean) => void }) {
  const { moved, no_longer_served, cut_off } = plan;
  const name = projectName(plan.project);
  const agents = { count: cut_off.length, names: cut_off.join(", "), name };
  return (
    <>
      <p>
        <strong>{t("willMove", { count: moved, name })}</strong>{" "}
        {no_longer_served > 0 && t("notServed", { count: no_longer_served })}
      </p>
      {cut_off.length > 0 && (
        <Notice tone={extend ? "neutral" : "attention"}>
          {t("cutOff", agents)}
          <Choice label={t("extend", agents)} checked={extend} onChange={onExtend} />
        </Notice>
      )}
    </>
  );
}
