import { useQuery } from "@tanstack/react-query";
import { change } from "../api/hooks";
import { rpc } from "../api/rpc";
import { common } from "../i18n/common";
import { ReasonList } from "../memory/Reasons";
import { FormDialog } from "../parts/FormDialog";
import { Notice } from "../parts/Notice";
import { Pending } from "../parts/Pending";
import { SafeText } from "../parts/SafeText";
import { toast } from "../parts/toasts";
import { t } from "./text";

export function RecheckDialog({ project }: { project: string }) {
  // Runs the gate over the whole project, so events must not repeat it.
  const { data, error } = useQuery({
    queryKey: ["recheck", project],
    queryFn: () => rpc("project.recheck", { project }),
    staleTime: "static",
  });
  const count = data?.ids.length ?? 0;

  async function apply() {
    if (count === 0) return;
    const { ids } = await change("project.recheck", { project, apply: true });
    toast(t("recheckApplied", { count: ids.length }));
  }

  return (
    <FormDialog
      title={t("recheckTitle")}
      size="wide"
      submitLabel={count > 0 ? t("recheckApply") : common("done")}
      canSubmit={!!data}
      onSubmit={apply}
    >
      {!data && <Pending error={error} />}
      {data && (
        <Notice tone={count > 0 ? "attention" : "good"} alert>
          {t(count > 0 ? "recheckFound" : "recheckClean", { count, checked: data.checked })}
        </Notice>
      )}
      {data && count > 0 && (
        <ul className="excerpts">
          {data.findings.map(({ memory, reasons }) => (
            <li key={memory.id}>
              <SafeText text={memory.text} oneLine />
              <div className="hint">
                <ReasonList reasons={reasons} />
              </div>
            </li>
          ))}
          {count > data.findings.length && (
            <li className="muted">{common("andMore", { count: count - data.findings.length })}</li>
          )}
        </ul>
      )}
    </FormDialog>
  );
}
