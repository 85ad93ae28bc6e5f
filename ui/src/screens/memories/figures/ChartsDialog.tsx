import "./figures.css";
import { useRpc } from "../../../api/hooks";
import { formatMoment } from "../../../i18n/format";
import { Dialog, DialogBody } from "../../../parts/Dialog";
import { useCloseDialog } from "../../../parts/dialogs";
import { Pending } from "../../../parts/Pending";
import { SourceBars, WeekChart } from "./charts";
import { type ShowRows, showRowsOf } from "./showRows";
import { t } from "./text";

export function ChartsDialog({ project }: { project: string | undefined }) {
  const close = useCloseDialog();
  const { data, error } = useRpc("overview.get", { project });
  const show: ShowRows = (name, filter) => {
    close();
    showRowsOf(project)(name, filter);
  };
  return (
    <Dialog title={t("title")} size="wide">
      <DialogBody>
        {data ? (
          <div className="stack charts">
            <SourceBars sources={data.sources} show={show} />
            <WeekChart name="growth" weeks={data.growth} show={show} />
            <WeekChart name="expiries" weeks={data.expiries} show={show} />
            {data.last_review_at && (
              <p className="hint">{t("lastReview", { when: formatMoment(data.last_review_at) })}</p>
            )}
          </div>
        ) : (
          <Pending error={error} />
        )}
      </DialogBody>
    </Dialog>
  );
}
