import { CloudOff } from "lucide-react";
import { actionName } from "../../actions/table";
import { useErasedSinceMount } from "../../api/erasures";
import { useRpc } from "../../api/hooks";
import type { ImportReport, Product } from "../../api/protocol";
import { DoubtsNotice } from "../../doubts/DoubtsNotice";
import { goThrough } from "../../doubts/PassDialog";
import { useAbout } from "../../memory/useAbout";
import { Button } from "../../parts/Button";
import { useCloseDialog } from "../../parts/dialogs";
import { Notice } from "../../parts/Notice";
import { productName } from "../../products/names";
import { SinceLast } from "./SinceLast";
import { t } from "./text";

/** What a finished import leaves to look at: how it differs from the last paste, and its doubts. */
export function NextSteps({ report, product }: { report: ImportReport; product: Product | undefined }) {
  const close = useCloseDialog();
  // The report quotes memories, and cannot be read again without those that were erased.
  const since = useErasedSinceMount() ? undefined : report.since_last;
  const project = useRpc("import.list", {}).data?.items.find(({ id }) => id === report.id)?.project;
  const about = useAbout(project, report.id).data;
  const elsewhere = about?.products.find((own) => own.product === product);
  return (
    <>
      {product && report.secrets > 0 && (
        <Notice icon={CloudOff}>{t("secretsThere", { name: productName(product), count: report.secrets })}</Notice>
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
