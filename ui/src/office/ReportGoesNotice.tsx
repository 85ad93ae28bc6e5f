import { useRpc } from "../api/hooks";
import { Button } from "../parts/Button";
import { openDialog } from "../parts/dialogs";
import { Notice } from "../parts/Notice";
import { MergedReportDialog } from "./MergedReportDialog";
import { reportAbout } from "./requests";
import { t } from "./text";

/** Before an erasure of this person. */
export function ReportGoesNotice({ person }: { person: string | undefined }) {
  const reported = reportAbout(useRpc("office.get", {}).data?.requests ?? [], person);
  if (!reported) return null;
  return (
    <Notice tone="attention">
      {t("reportGoes")}
      <div className="buttons">
        <Button onClick={() => openDialog(<MergedReportDialog id={reported.id} />)}>{t("report")}</Button>
      </div>
    </Notice>
  );
}
