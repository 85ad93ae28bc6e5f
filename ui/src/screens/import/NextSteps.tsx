import { CloudOff } from "lucide-react";
import { actionName } from "../../actions/table";
import { useErasedSinceMount } from "../../api/erasures";
import { useRpc } from "../../api/hooks";
import type { ImportReport } from "../../api/protocol";
import { DoubtsNotice } from "../../doubts/DoubtsNotice";
import { goThrough } from "../../doubts/PassDialog";
import { useAbout } from "../../memory/useAbout";
import { Button } from "../../parts/Button";
import { Capped } from "../../parts/Capped";
import { useCloseDialog } from "../../parts/dialogs";
import { Notice } from "../../parts/Notice";
import { SafeText } from "../../parts/SafeText";
import { productName } from "../../products/names";
import { isSecret, withOpenings } from "./openings";
import type { Source } from "./runImports";
import { SinceLast } from "./SinceLast";
import { t } from "./text";

/** What a finished import leaves to look at: how it differs from the last paste, and its doubts. */
export function NextSteps({ report, source: { product, text } }: { report: ImportReport; source: Source }) {
  const close = useCloseDialog();
  // The report quotes memories, and cannot be read again without those that were erased.
  const since = useErasedSinceMount() ? undefined : report.since_last;
  const project = useRpc("import.list", {}).data?.items.find(({ id }) => id === report.id)?.project;
  const about = useAbout(project, report.id).data;
  const elsewhere = about?.products.find((own) => own.product === product);
  const secrets = withOpenings(report.rows, text).filter(({ reasons }) => reasons.some(isSecret));
  return (
    <>
      {product && report.secrets > 0 && (
        <Notice icon={CloudOff}>
          {t("secretsThere", { name: productName(product), count: report.secrets })}
          <ul>
            <Capped items={[...secrets.entries()]} first={8}>
              {([place, { opening, line }]) => (
                <li key={place}>
                  <SafeText
                    text={
                      opening
                        ? t("quotedOpening", { opening })
                        : t("lines", { file: t("pasted"), lines: line, count: 1 })
                    }
                    oneLine
                  />
                </li>
              )}
            </Capped>
          </ul>
        </Notice>
      )}
      {since && product && <SinceLast product={product} since={since} elsewhere={elsewhere} />}
      {about && (
        <DoubtsNotice doubts={about.doubts}>
          <Button
            onClick={() => {
              close();
              goThrough(about.project, report.id);
            }}
          >
            {actionName("doubt.start")}
          </Button>
        </DoubtsNotice>
      )}
    </>
  );
}
