import { useState } from "react";
import { change } from "../api/hooks";
import type { PrivacyRequest, RequestType } from "../api/protocol";
import { dayFromToday, type LocalDay, localDay } from "../lib/days";
import { navigate } from "../navigation/route";
import { Choice, DayField, SelectField } from "../parts/fields";
import { FormDialog } from "../parts/FormDialog";
import { IdentifiersField, identifiersIn } from "./IdentifiersField";
import { distinctName } from "./namesakes";
import { PersonPicker, type Picked } from "./PersonPicker";
import { receivedAt } from "./requests";
import { t } from "./requestText";
import { refOf } from "./traces";

const TYPES: RequestType[] = ["access", "erasure", "rectification", "restriction", "portability", "objection"];

/** Enters a request, or with `request` changes its type and date and adds to what is searched for. */
export function RequestDialog({ person: given, request }: { person?: Picked; request?: PrivacyRequest }) {
  const [person, setPerson] = useState(given);
  const [type, setType] = useState(request?.type ?? "access");
  const dayBefore = request && localDay(new Date(request.received_at));
  const [day, setDay] = useState<LocalDay | undefined>(dayBefore ?? dayFromToday(0));
  const [checked, setChecked] = useState(request?.identity_checked ?? false);
  const [lines, setLines] = useState("");
  const identifiers = identifiersIn(lines);
  const inFuture = !!day && day > dayFromToday(0);

  async function save() {
    const { id } = await change("request.save", {
      id: request?.id,
      type,
      subject: person && refOf(person),
      identifiers: identifiers.length > 0 ? identifiers : undefined,
      received_at: day && day !== dayBefore ? receivedAt(day) : undefined,
      identity_checked: checked,
    });
    if (!request) navigate({ screen: "requests", request: id });
  }

  return (
    <FormDialog
      title={request ? t("editTitle") : given ? t("addTitleFor", { name: distinctName(given) }) : t("addTitle")}
      size="wide"
      submitLabel={request ? undefined : t("enter")}
      canSubmit={!!(person ?? request) && !!day && !inFuture}
      dirty={identifiers.length > 0}
      multiline
      onSubmit={save}
    >
      {!given && !request && <PersonPicker label={t("who")} anyName value={person} onChange={setPerson} />}
      {(!request || request.subject) && <IdentifiersField more={!!request} value={lines} onChange={setLines} />}
      <SelectField
        label={t("asksFor")}
        hint={type === "erasure" ? t("bothHint") : undefined}
        options={TYPES.map((value) => ({ value, label: `${t(`type.${value}`)}: ${t(`type.${value}.asks`)}` }))}
        value={type}
        onChange={setType}
      />
      <div className="columns">
        <DayField
          label={t("received")}
          error={inFuture ? t("inFuture") : undefined}
          max={dayFromToday(0)}
          value={day}
          onChange={setDay}
        />
      </div>
      <Choice label={t("identityChecked")} checked={checked} onChange={setChecked} />
    </FormDialog>
  );
}
