import { ActionButton } from "../../actions/ActionButton";
import { useIsOwner } from "../../api/connection";
import { change, useRpc } from "../../api/hooks";
import type { PrivacyRequest, RequestOutcome, RequestSave } from "../../api/protocol";
import { formatDate } from "../../i18n/format";
import { Badge } from "../../parts/Badge";
import { openDialog } from "../../parts/dialogs";
import { Choice, SelectField } from "../../parts/fields";
import { Fact, Facts, Section } from "../../parts/layout";
import { Notice } from "../../parts/Notice";
import { Dossier } from "../../privacy/Dossier";
import { useToldApart } from "../../privacy/namesakes";
import { ReceiptView } from "../../privacy/Receipt";
import { RequestDialog } from "../../privacy/RequestDialog";
import { asksForErasure, requester, standing } from "../../privacy/requests";
import { t as requestWords } from "../../privacy/requestText";
import { refOf } from "../../privacy/traces";
import { AcrossComputers } from "./AcrossComputers";
import { Reminders } from "./Reminders";
import { t } from "./text";

const OUTCOMES: RequestOutcome[] = ["fulfilled", "partly", "declined", "withdrawn"];

export function RequestDetail({ request }: { request: PrivacyRequest }) {
  const { id, subject, outcome } = request;
  const toldApart = useToldApart(subject);
  const save = (fields: RequestSave) => change("request.save", { id, ...fields });
  const receipt = useRpc("receipt.list", request.receipt ? {} : undefined).data?.items.find(
    (issued) => issued.id === request.receipt,
  );
  return (
    <>
      <div className="badges">
        <Badge text={requestWords.word("type", request.type)} />
        <Badge {...standing(request)} />
      </div>
      <div className="input-row">
        <h2 className="detail-text grow">
          <bdi>{requester(request)}</bdi>
        </h2>
        {!receipt && <ActionButton action="request.edit" run={() => openDialog(<RequestDialog request={request} />)} />}
      </div>
      {toldApart && <p className="muted">{toldApart}</p>}
      <fieldset className="register" disabled={!useIsOwner() || !!receipt}>
        <Facts>
          <Fact name={requestWords("received")}>{formatDate(request.received_at)}</Fact>
          <Fact name={t("deadline")}>{formatDate(request.deadline)}</Fact>
          <Fact name={t("closed")}>{request.closed_at && formatDate(request.closed_at)}</Fact>
        </Facts>
        <SelectField<RequestOutcome | "">
          label={t("outcome")}
          options={[
            { value: "", label: t("open") },
            ...OUTCOMES.map((value) => ({ value, label: requestWords(`outcome.${value}`) })),
          ]}
          value={outcome ?? ""}
          onChange={(next) => save({ outcome: next || null })}
        />
        <div>
          <Choice
            label={requestWords("identityChecked")}
            checked={request.identity_checked}
            onChange={(identity_checked) => save({ identity_checked })}
          />
          <Choice label={t("extended")} checked={request.extended} onChange={(extended) => save({ extended })} />
        </div>
      </fieldset>
      <Reminders request={request} />
      <AcrossComputers request={request} />
      {receipt && (
        <Section title={t("receipt")}>
          <ReceiptView receipt={receipt} />
        </Section>
      )}
      {!subject && !outcome && (
        <Notice tone="attention">{t(asksForErasure(request) ? "erasedButOpen" : "erasedUnanswered")}</Notice>
      )}
      {subject && (
        <>
          <Section title={t("answer")}>{!outcome && <p>{requestWords.or(`type.${request.type}.next`, "")}</p>}</Section>
          <Dossier subject={refOf(subject)} request={request} />
        </>
      )}
    </>
  );
}
