import { useId } from "react";
import type { Erased, FirmFindings, Ruling } from "../../../api/protocol";
import { common } from "../../../i18n/common";
import { dotted } from "../../../i18n/format";
import { reveal } from "../../../lib/text";
import { Choice, ListField } from "../../../parts/fields";
import { Section } from "../../../parts/layout";
import { Notice } from "../../../parts/Notice";
import { Cascade } from "../../../privacy/Cascade";
import { AlsoErased, ErasureCounts } from "../../../privacy/ErasurePlan";
import { distinctName } from "../../../privacy/namesakes";
import { type LeaveOut, Omissions } from "../../../privacy/Omissions";
import { ReportPreview } from "../../../privacy/ReportPreview";
import { t as reportWords } from "../../../privacy/reportText";
import { TraceGroups } from "../../../privacy/TraceGroups";
import { askedFor, whoIn } from "./requests";
import { t } from "./text";
import type { Findings } from "./useFindings";

interface Props {
  found: FirmFindings;
  findings: Findings;
}

export const planOf = ({ erasure, traces }: FirmFindings): Erased | undefined => erasure && { ...erasure, traces };

/** What is still to decide, and then what the answer would send or erase. */
export function Found({ found, findings }: Props) {
  if (!whoIn(found.request)) return null;
  const saveRuling = (ruling: Ruling) => findings.rule({ rulings: [ruling] });
  const decided = found.traces.filter(({ whose }) => whose !== "undecided");
  const Outcome = askedFor(found.request) === "erasure" ? Erasure : Disclosure;
  return (
    <>
      {found.candidates.length > 0 && <Candidates found={found} findings={findings} />}
      <TraceGroups traces={found.traces.filter(({ whose }) => whose === "undecided")} saveRuling={saveRuling} />
      {decided.length > 0 && (
        <details className="decided">
          <summary>{t("allFound", { count: decided.length })}</summary>
          <TraceGroups traces={decided} saveRuling={saveRuling} />
        </details>
      )}
      {found.preview && <Outcome found={found} findings={findings} />}
    </>
  );
}

function Candidates({ found, findings }: Props) {
  const group = useId();
  const choice = (person: string) => ({
    radio: group,
    checked: found.person === person,
    onChange: () => findings.rule({ person }),
  });
  return (
    <fieldset className="field">
      <legend>{t("whichPerson")}</legend>
      {found.candidates.map((person) => (
        <Choice
          key={person.id}
          label={distinctName(person)}
          hint={reveal(dotted(person.external_id, ...person.aliases, common("memories", { count: person.memories })))}
          {...choice(person.id)}
        />
      ))}
      <Choice label={t("noneOfThem")} {...choice("")} />
    </fieldset>
  );
}

function Disclosure({ found: { report, traces }, findings }: Props) {
  const leaveOut: LeaveOut = (id, left_out) => findings.rule({ rulings: [{ id, whose: "theirs", left_out }] });
  return (
    <Section title={t("sent")}>
      {report ? (
        <div className="stack">
          <ListField label={reportWords("mask")} value={findings.mask} onChange={findings.setMask} />
          <Omissions traces={traces} leaveOut={leaveOut} />
          <ReportPreview report={report} leaveOut={leaveOut} />
        </div>
      ) : (
        <p>{t("nothingToSend")}</p>
      )}
    </Section>
  );
}

function Erasure({ found, findings: { keep, setKeep, transcripts, setTranscripts } }: Props) {
  const plan = planOf(found);
  if (!plan) return null;
  return (
    <Section title={t("goes")}>
      <div className="stack">
        <p role="status">
          <ErasureCounts plan={plan} keep={keep} />
        </p>
        {!!plan.in_backups && <Notice>{common("erase.inBackups", { count: plan.in_backups })}</Notice>}
        <Cascade plan={plan} keep={keep} onKeep={setKeep} />
        <AlsoErased plan={plan} transcripts={transcripts} onTranscripts={setTranscripts} />
        <p className="hint">{t("receipt")}</p>
      </div>
    </Section>
  );
}
