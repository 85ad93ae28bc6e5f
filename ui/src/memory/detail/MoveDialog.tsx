import { useState } from "react";
import { change, useProjects } from "../../api/hooks";
import type { Select } from "../../api/protocol";
import { undoOf } from "../../api/undo";
import { FormDialog } from "../../parts/FormDialog";
import { toast, toastUnchanged } from "../../parts/toasts";
import { DestinationField, nameBlockedMemory } from "../../project/moving";
import { t } from "../../project/movingText";
import { projectNameIn } from "../../project/names";

export function MoveDialog({ select, count, from }: { select: Select; count: number; from: string | undefined }) {
  const projects = useProjects();
  const [to, setTo] = useState("");

  async function move() {
    const reply = await change("memory.move", { ...select, to }).catch(nameBlockedMemory);
    if (reply.changed === 0) return toastUnchanged();
    const moved = t("moved", { count: reply.changed, name: projectNameIn(projects, to) });
    const out = reply.still_out?.length;
    toast(out ? `${moved}. ${t("notServed", { count: out })}` : moved, undoOf(reply));
  }

  return (
    <FormDialog title={t("moveTitle", { count })} submitLabel={t("move")} canSubmit={to !== ""} onSubmit={move}>
      <DestinationField label={t("moveTo")} except={from} value={to} onChange={setTo} />
      <p className="muted">{t("moveText")}</p>
    </FormDialog>
  );
}
