import { useState } from "react";
import { shell } from "../../api/bridge";
import type { EvidenceVerified } from "../../api/protocol";
import { rpc } from "../../api/rpc";
import { common } from "../../i18n/common";
import { formatInstant, formatNumber } from "../../i18n/format";
import { reveal } from "../../lib/text";
import { Button } from "../../parts/Button";
import { Dialog, DialogBody, DialogFoot } from "../../parts/Dialog";
import { openDialog, useCloseDialog } from "../../parts/dialogs";
import { Fact, Facts } from "../../parts/layout";
import { Notice } from "../../parts/Notice";
import { ServiceMessage } from "../../parts/ServiceMessage";
import { t } from "./evidenceText";

export async function verifyFile() {
  const path = await shell.pickFile();
  if (path) openDialog(<EvidenceDialog path={path} first={await rpc("evidence.verify", { path })} />);
}

function EvidenceDialog({ path, first }: { path: string; first: EvidenceVerified }) {
  const close = useCloseDialog();
  const [{ ok, error, kind, signer, made_at, entries, compared }, setVerified] = useState(first);
  // The officer's receipt is not part of any one computer's log.
  const hasChain = !!signer && kind !== "firm_receipt";

  async function compare() {
    const against = await shell.pickFile();
    if (!against) return;
    const verified = await rpc("evidence.verify", { path, against });
    // That is a fault of the report that was picked, and says nothing about the file.
    if (verified.error?.key === "not_a_status_report") throw verified.error;
    setVerified(verified);
  }

  return (
    <Dialog title={t("title")} size="wide">
      <DialogBody>
        <Notice tone={ok ? "good" : "danger"} title={t(ok ? "unchanged" : "faulty")} alert>
          {error && <ServiceMessage error={error} />}
        </Notice>
        {signer && !signer.name && (
          <Notice tone="attention" title={t("unknownKey")}>
            {t("unknownKeyText")}
          </Notice>
        )}
        <Facts>
          <Fact name={t("file")}>{reveal(path)}</Fact>
          <Fact name={t("kind")}>{kind && t.word("kind", kind)}</Fact>
          <Fact name={t("entries")}>{entries !== undefined && formatNumber(entries)}</Fact>
          <Fact name={t("made")}>{made_at && formatInstant(made_at)}</Fact>
          <Fact name={t("signer")}>{signer && (signer.name ? reveal(signer.name) : t("unknownSigner"))}</Fact>
          <Fact name={t("fingerprint")}>{signer && <code>{signer.fingerprint}</code>}</Fact>
          <Fact name={t("earlier")}>
            {ok && hasChain && (compared > 0 ? t("compared", { count: compared }) : t("notCompared"))}
          </Fact>
        </Facts>
      </DialogBody>
      <DialogFoot>
        {hasChain && <Button onClick={compare}>{t("compare")}</Button>}
        <Button tone="primary" data-autofocus onClick={close}>
          {common("close")}
        </Button>
      </DialogFoot>
    </Dialog>
  );
}
