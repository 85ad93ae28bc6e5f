import { Download, Hourglass, ShieldCheck } from "lucide-react";
import { useState } from "react";
import { useActors } from "../activity/describe";
import { useRpc } from "../api/hooks";
import type { Erased, Receipt, ReceiptVerified } from "../api/protocol";
import { rpc } from "../api/rpc";
import { common } from "../i18n/common";
import { dotted, formatDate, formatInstant, formatNumber } from "../i18n/format";
import { Button } from "../parts/Button";
import { Dialog, DialogBody, DialogFoot } from "../parts/Dialog";
import { useCloseDialog } from "../parts/dialogs";
import { Fact, Facts } from "../parts/layout";
import { Notice } from "../parts/Notice";
import { SafeText } from "../parts/SafeText";
import { saveJson } from "../parts/saveFile";
import { ServiceMessage } from "../parts/ServiceMessage";
import { t as erasure } from "./erasureText";
import { t } from "./receiptText";
import { isPausedFor } from "./traces";

export function ReceiptView({ receipt }: { receipt: Receipt }) {
  const [verdict, setVerdict] = useState<ReceiptVerified>();
  const actors = useActors();
  const { memories, revisions, review_items, sessions, recipients, exports, imports, remaining } = receipt;
  const { undecided = 0, transcripts = 0 } = receipt;
  const agentName = (id: string) => actors.find(({ value }) => value === id)?.label ?? id;
  const outside = dotted(
    exports.length > 0 && t("exports", { days: [...new Set(exports.map(formatDate))].join(", ") }),
    imports.length > 0 && t("imports", { count: imports.length }),
    transcripts > 0 && t("transcripts", { count: transcripts }),
  );
  return (
    <div className="stack">
      {undecided > 0 && <Notice tone="attention">{t("undecidedLeft", { count: undecided })}</Notice>}
      {remaining > 0 && <Notice tone="attention">{t("remaining", { count: remaining })}</Notice>}
      {undecided + remaining === 0 && <Notice tone="good">{t("clean")}</Notice>}
      <div className="buttons">
        <Button icon={Download} onClick={() => saveJson("erasure-receipt", receipt)}>
          {t("save")}
        </Button>
        <Button icon={ShieldCheck} onClick={async () => setVerdict(await rpc("receipt.verify", { receipt }))}>
          {t("verify")}
        </Button>
      </div>
      {verdict && (
        <Notice tone={verdict.ok ? "good" : "danger"} alert>
          {t(verdict.ok ? "genuine" : "notGenuine")} {verdict.error && <ServiceMessage error={verdict.error} />}
          {verdict.ok && verdict.signer && receipt.signature && (
            <p>{t("signed", { fingerprint: verdict.signer.fingerprint })}</p>
          )}
        </Notice>
      )}
      <Facts>
        <Fact name={t("received")}>{receipt.received_at && formatDate(receipt.received_at)}</Fact>
        <Fact name={t("erasedAt")}>{formatInstant(receipt.erased_at)}</Fact>
        <Fact name={t("completed")}>{formatInstant(receipt.completed_at)}</Fact>
        <Fact name={erasure("ground")}>{erasure.word("ground", receipt.ground)}</Fact>
        <Fact name={t("erased")}>{t("counts", { memories, revisions, review_items, sessions })}</Fact>
        <Fact name={t("backups")}>{formatNumber(receipt.backups_scrubbed)}</Fact>
        <Fact name={t("kept")}>
          {dotted(
            ...receipt.kept.map(({ ground, count }) => `${formatNumber(count)} (${erasure.word("keep", ground)})`),
            receipt.kept.some(({ ground }) => isPausedFor(ground)) && erasure("keptIsPaused"),
          )}
        </Fact>
        <Fact name={t("undecided")}>{receipt.undecided !== undefined && formatNumber(undecided)}</Fact>
        <Fact name={t("notify")}>{recipients.map(agentName).join(", ") || t("nobody")}</Fact>
        <Fact name={t("outside")}>{outside || t("noneKnown")}</Fact>
        <Fact name={t("searched")}>{receipt.stores_searched.map((store) => t.word("store", store)).join(", ")}</Fact>
        <Fact name={t("notSearched")}>{receipt.personal_left_out && t("personal")}</Fact>
        <Fact name={t("logEntry")}>{formatNumber(receipt.audit_seq)}</Fact>
      </Facts>
    </div>
  );
}

/** Follows an erasure. A receipt that is still owed takes its place here as soon as it is issued. */
export function ReceiptDialog({ erased, earlier }: { erased: Erased; earlier: string[] }) {
  const close = useCloseDialog();
  const issued = useRpc("receipt.list", erased.receipt ? undefined : {}).data?.items;
  const receipt = erased.receipt ?? issued?.find(({ id }) => !earlier.includes(id));
  return (
    <Dialog title={t("title")} size="wide">
      <DialogBody>
        {receipt ? (
          <ReceiptView receipt={receipt} />
        ) : (
          <Notice tone="attention" icon={Hourglass} title={t("owedTitle")} alert>
            {t("owedText")}
          </Notice>
        )}
        {!!erased.files?.length && (
          <Notice tone="attention" title={t("files")}>
            {erased.files.map((file) => (
              <code key={file}>
                <SafeText text={file} />
              </code>
            ))}
          </Notice>
        )}
      </DialogBody>
      <DialogFoot>
        <Button tone="primary" data-autofocus onClick={close}>
          {common("done")}
        </Button>
      </DialogFoot>
    </Dialog>
  );
}
