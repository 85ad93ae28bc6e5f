import "../../../privacy/privacy.css";
import { useState } from "react";
import { GuardedButton } from "../../../actions/GuardedButton";
import type { FirmRequest } from "../../../api/protocol";
import { common } from "../../../i18n/common";
import { formatDate } from "../../../i18n/format";
import { reveal } from "../../../lib/text";
import { Badge } from "../../../parts/Badge";
import { openDialog } from "../../../parts/dialogs";
import { FormDialog } from "../../../parts/FormDialog";
import { Fact, Facts } from "../../../parts/layout";
import { Notice } from "../../../parts/Notice";
import { Pending } from "../../../parts/Pending";
import { Status } from "../../../policy/Status";
import { ErasureCounts } from "../../../privacy/ErasurePlan";
import { t as erasing } from "../../../privacy/erasureText";
import { answerRequest } from "./answers";
import { Found, planOf } from "./Found";
import { askedFor, dueLabel, fromFirm, titleOf, useFirmRequests, whoIn } from "./requests";
import { t } from "./text";
import { type Findings, useFindings } from "./useFindings";

export function RequestDetail({ request }: { request: FirmRequest }) {
  const findings = useFindings(request);
  const { found, error } = findings;
  const [asked, name] = [askedFor(request), whoIn(request)];
  return (
    <>
      <div className="badges">
        <Badge {...fromFirm()} />
        <Badge {...dueLabel(request)} />
      </div>
      <h2 className="detail-text">{titleOf(request)}</h2>
      <p className="muted">{t(name ? `asks.${asked}` : "erasedAlready")}</p>
      <Facts>
        <Fact name={t("issued")}>{formatDate(request.issued_at)}</Fact>
        <Fact name={t("identifiers")}>{reveal(request.identifiers.filter((other) => other !== name).join(", "))}</Fact>
        <Fact name={common("personal")}>
          {name && found && t(found.status.includes_personal ? "personalIncluded" : `personalLeftOut.${asked}`)}
        </Fact>
      </Facts>
      {(!found || error) && <Pending error={error} />}
      {found && (
        <>
          <Found found={found} findings={findings} />
          <details>
            <summary>{t("status")}</summary>
            <Status status={found.status} />
          </details>
        </>
      )}
      <Decision request={request} findings={findings} />
    </>
  );
}

/** Below all that it decides on. */
function Decision({
  request,
  findings: { found, keep, ready, changed, answer },
}: {
  request: FirmRequest;
  findings: Findings;
}) {
  const [busy, setBusy] = useState(false);
  const name = whoIn(request);
  const erases = !!name && askedFor(request) === "erasure";
  const plan = found && planOf(found);
  const undecided = found?.traces.filter(({ whose }) => whose === "undecided").length ?? 0;
  const owesReport = useFirmRequests()?.some((other) => askedFor(other) === "access" && whoIn(other) === name);
  const warnings = (
    <>
      {undecided > 0 && <Notice tone="attention">{t("undecided", { count: undecided })}</Notice>}
      {erases && owesReport && <Notice tone="attention">{t("reportFirst")}</Notice>}
    </>
  );

  async function go() {
    if (!ready || busy) return;
    if (plan) {
      return openDialog(
        <FormDialog title={erasing("title", { name })} destroys submitLabel={erasing("confirm")} onSubmit={answer}>
          <p>
            <ErasureCounts plan={plan} keep={keep} />
            {erasing("reach")}
          </p>
          {warnings}
        </FormDialog>,
      );
    }
    setBusy(true);
    await answer().finally(() => setBusy(false));
  }

  const decline = () =>
    openDialog(
      <FormDialog
        title={t("declineTitle")}
        submitLabel={t("confirmDecline")}
        onSubmit={() => answerRequest(request, { decline: true })}
      >
        <p>{t("declineText")}</p>
      </FormDialog>,
    );

  return (
    <>
      {warnings}
      {changed && (
        <Notice tone="attention" alert>
          {t("changed")}
        </Notice>
      )}
      <div className="buttons answering">
        <GuardedButton tone={erases ? "danger" : "primary"} aria-disabled={!ready || busy} run={go}>
          {t(!name ? "save" : erases ? "eraseAndAnswer" : "answer")}
        </GuardedButton>
        {name && (
          <GuardedButton disabled={busy} run={decline}>
            {t("decline")}
          </GuardedButton>
        )}
      </div>
    </>
  );
}
