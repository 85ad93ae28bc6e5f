import "./privacy.css";
import { ActionButton } from "../actions/ActionButton";
import { useIsOwner } from "../api/connection";
import { hasCode } from "../api/errors";
import { change, useRpc } from "../api/hooks";
import type { PersonRef, PrivacyRequest, RequestType } from "../api/protocol";
import { Button } from "../parts/Button";
import { openDialog } from "../parts/dialogs";
import { SwitchField } from "../parts/fields";
import { Pending } from "../parts/Pending";
import { toast } from "../parts/toasts";
import { ErasePersonDialog } from "./ErasePersonDialog";
import { useOpenRequests } from "./openRequests";
import { t } from "./personText";
import { ReportDialog } from "./ReportDialog";
import { RequestDialog } from "./RequestDialog";
import { asksForReport } from "./requests";
import { TraceGroups } from "./TraceGroups";

interface Props {
  subject: PersonRef;
  /** The entry in the register that is being answered. */
  request?: PrivacyRequest;
}

/** All that is stored about a person, and the three things that they can ask for. */
export function Dossier({ subject, request }: Props) {
  const isOwner = useIsOwner();
  const { data, error } = useRpc("subject.find", { subject });
  const openRequests = useOpenRequests();
  if (hasCode(error, "not_found")) return <p className="muted">{t("nothingFound")}</p>;
  if (!data) return <Pending error={error} />;

  const { person, traces } = data;
  const waiting = openRequests.filter((open) => open.subject?.id === person.id);
  // What is done answers the request that is waiting for it, wherever it was started.
  const waitingFor = (...types: RequestType[]) => waiting.find(({ type }) => types.includes(type));
  const shownIf = (...types: RequestType[]) =>
    waiting.find(({ id, type }) => id === request?.id && types.includes(type));
  const forReport = shownIf("access", "portability") ?? waitingFor("access", "portability");
  const forErasure = shownIf("erasure", "objection") ?? waitingFor("erasure");
  const names = [person.name ?? person.external_id, ...person.aliases].filter(Boolean).join(", ");

  async function restrict(restricted: boolean) {
    await change("subject.restrict", { subject, restricted });
    toast(t(restricted ? "didRestrict" : "didUnrestrict"), () =>
      change("subject.restrict", { subject, restricted: !restricted }),
    );
  }

  return (
    <>
      <div className="buttons">
        <ActionButton
          action="person.report"
          tone={request && asksForReport(request) ? "primary" : undefined}
          run={() => openDialog(<ReportDialog subject={subject} person={person} request={forReport ?? request} />)}
        />
        <ActionButton
          action="person.erase"
          run={() =>
            openDialog(
              <ErasePersonDialog
                subject={subject}
                person={person}
                request={forErasure ?? request}
                owesReport={!!forReport}
              />,
            )
          }
        />
      </div>
      <fieldset disabled={!isOwner}>
        <SwitchField
          label={t("restrict")}
          hint={t(person.restricted ? "restrictedHint" : "restrictHint")}
          value={person.restricted}
          onChange={restrict}
        />
      </fieldset>
      {request && (
        <p className="hint searched-for">
          {t("searchedFor", { names })}{" "}
          {isOwner && !request.outcome && (
            <Button tone="link" onClick={() => openDialog(<RequestDialog request={request} />)}>
              {t("addIdentifiers")}
            </Button>
          )}
        </p>
      )}
      {traces.length === 0 && <p className="muted">{t("nothingFound")}</p>}
      <TraceGroups
        traces={traces}
        person={person}
        saveRuling={(ruling) => change("subject.rule", { subject, rulings: [ruling] })}
      />
    </>
  );
}
