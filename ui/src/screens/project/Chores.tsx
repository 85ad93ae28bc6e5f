import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { change } from "../../api/hooks";
import type { Chore, ChoreDone } from "../../api/protocol";
import { rpc } from "../../api/rpc";
import { common } from "../../i18n/common";
import { formatNumber } from "../../i18n/format";
import { useFirstSeen } from "../../lib/useFirstSeen";
import { Capped } from "../../parts/Capped";
import { FormDialog } from "../../parts/FormDialog";
import { Notice } from "../../parts/Notice";
import { Pending } from "../../parts/Pending";
import { SafeText } from "../../parts/SafeText";
import { toast } from "../../parts/toasts";
import { t } from "./housekeepingText";

const ORDER: Chore[] = ["delete", "purge", "archive", "ask", "summarise"];

export const touched = (chores: ChoreDone[]) => new Set(chores.flatMap(({ memories }) => memories)).size;

/** What a dry run found, with what cannot be undone first. */
export function ChoreList({ chores }: { chores: ChoreDone[] }) {
  if (chores.length === 0) return <p className="muted">{t("nothingToDo")}</p>;
  return ORDER.map((action) => {
    const ofKind = chores.filter((chore) => chore.action === action);
    if (ofKind.length === 0) return null;
    return (
      <div key={action} className="field">
        <strong>
          {t(`would.${action}`)} ({formatNumber(ofKind.length)})
        </strong>
        <ul className="excerpts">
          <Capped items={ofKind} first={5}>
            {({ memories, text }) => (
              <li key={memories.join()} className="truncate">
                <SafeText text={text ?? common("memories", { count: memories.length })} oneLine />
              </li>
            )}
          </Capped>
        </ul>
      </div>
    );
  });
}

const erasing = (chores: ChoreDone[] = []) =>
  chores.filter(({ action }) => action === "delete" || action === "purge").flatMap(({ memories }) => memories);

export function RunDialog({ project }: { project: string }) {
  const { data, error, refetch } = useQuery({
    queryKey: ["run-preview", project],
    queryFn: () => rpc("rules.run", { project, dry_run: true }),
    staleTime: "static",
  });
  const [changed, setChanged] = useState(false);
  const [seen, see] = useFirstSeen(project, data && new Set(erasing(data.actions)));

  async function run() {
    // The run takes no `expect`, so the check that it erases nothing unseen is made here.
    const going = erasing((await refetch({ throwOnError: true })).data?.actions);
    if (going.some((id) => !seen?.has(id))) {
      see(new Set(going));
      setChanged(true);
      return "stay";
    }
    const { actions } = await change("rules.run", { project });
    toast(t("ran", { count: touched(actions) }));
  }

  return (
    <FormDialog
      title={t("runTitle")}
      size="wide"
      submitLabel={t("run")}
      destroys={erasing(data?.actions).length > 0}
      canSubmit={!!data}
      onSubmit={run}
    >
      {changed && (
        <Notice tone="attention" alert>
          {common("erase.changed")}
        </Notice>
      )}
      <p>{t("runText")}</p>
      {data ? <ChoreList chores={data.actions} /> : <Pending error={error} />}
    </FormDialog>
  );
}
