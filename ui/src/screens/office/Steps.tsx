import { Download } from "lucide-react";
import type { Office } from "../../api/protocol";
import { common } from "../../i18n/common";
import { Button } from "../../parts/Button";
import { Copyable } from "../../parts/Copyable";
import { Dialog, DialogBody, DialogFoot } from "../../parts/Dialog";
import { useCloseDialog } from "../../parts/dialogs";
import { saveNamed } from "../../parts/saveFile";
import { t } from "./text";

/** How a computer comes to be listed. */
export function Steps({ office: { key = "", sample_policy } }: { office: Office }) {
  return (
    <ol className="office-steps">
      <li>
        <p>{t("step.key")}</p>
        <Copyable text={key} />
        {sample_policy && (
          <Button icon={Download} onClick={() => saveNamed(sample_policy)}>
            {t("savePolicy")}
          </Button>
        )}
      </li>
      <li>{t("step.policy")}</li>
      <li>{t("step.report")}</li>
    </ol>
  );
}

export function KeyDialog({ office }: { office: Office }) {
  const close = useCloseDialog();
  return (
    <Dialog title={t("keyTitle")} size="wide">
      <DialogBody>
        <Steps office={office} />
      </DialogBody>
      <DialogFoot>
        <Button data-autofocus onClick={close}>
          {common("close")}
        </Button>
      </DialogFoot>
    </Dialog>
  );
}
