import { useRef, useState } from "react";
import { change, useRpc } from "../api/hooks";
import type { PersonRecord, PrivacyRequest } from "../api/protocol";
import { common } from "../i18n/common";
import { formatDate } from "../i18n/format";
import { navigate } from "../navigation/route";
import { Choice, SelectField, TextField } from "../parts/fields";
import { FormDialog } from "../parts/FormDialog";
import { Notice } from "../parts/Notice";
import { saveNamed } from "../parts/saveFile";
import { attempt } from "../parts/toasts";
import { IdentifiersField, identifiersIn } from "../privacy/IdentifiersField";
import { IdentityWarning } from "../privacy/IdentityWarning";
import { useRecordOf } from "../privacy/namesakes";
import { PersonPicker, type Picked } from "../privacy/PersonPicker";
import { asksForErasure, requester } from "../privacy/requests";
import { t as requestWords } from "../privacy/requestText";
import { refOf } from "../privacy/traces";
import { Carried } from "./Carried";
import { ReportGoesNotice } from "./ReportGoesNotice";
import { t } from "./text";

const TYPES = ["access", "erasure"] as const;

/** Issues one request for all the computers: that of the register's entry, or one that it enters there. */
export function AskDialog({ request }: { request?: PrivacyRequest }) {
  const [picked, setPicked] = useState<Picked>();
  const [type, setType] = useState<(typeof TYPES)[number]>(request && asksForErasure(request) ? "erasure" : "access");
  const [lines, setLines] = useState("");
  const [days, setDays] = useState("180");
  const identifiers = identifiersIn(lines);
  const [namesake, setNamesake] = useState(false);
  const chosen = request?.subject ?? picked;
  const record = useRecordOf(chosen);
  const person = namesake ? undefined : chosen?.id;
  const earlier = useRpc("office.get", {}).data?.requests.find(
    (asked) => asked.file && asked.type === type && asked.subject?.id === person,
  );

  // A second try must not make a second record.
  const made = useRef<PersonRecord>(undefined);
  async function newRecord() {
    if (made.current?.name !== chosen?.name) made.current = undefined;
    made.current ??= await change("person.save", { name: chosen?.name });
    return { id: made.current.id };
  }

  async function ask() {
    const subject = namesake ? await newRecord() : picked && refOf(picked);
    if (request && namesake) await change("request.save", { id: request.id, subject });
    const { id, file } = await change("office.ask", {
      ...(request ? { request: request.id } : { type, subject }),
      identifiers: identifiers.length > 0 ? identifiers : undefined,
      keep_days: Number(days),
    });
    navigate({ screen: "office", request: id });
    // It is issued by now. If a failure to save kept the dialog open, a second try would issue another.
    if (file) void attempt(() => saveNamed(file));
  }

  return (
    <FormDialog
      title={request ? t("askTitleFor", { name: requester(request) }) : t("askTitle")}
      size="wide"
      submitLabel={t("ask")}
      canSubmit={!!(request ?? picked)}
      dirty={identifiers.length > 0}
      multiline
      onSubmit={ask}
    >
      <IdentityWarning request={request} />
      {!request && (
        <PersonPicker
          label={requestWords("who")}
          anyName
          value={picked}
          onChange={(next) => {
            setPicked(next);
            setNamesake(false);
          }}
        />
      )}
      {chosen?.id && chosen.name && (
        <Choice
          label={t("namesake")}
          hint={t(request ? "namesakeEntryHint" : "namesakeHint")}
          checked={namesake}
          onChange={setNamesake}
        />
      )}
      <div className="columns">
        <SelectField
          label={requestWords("asksFor")}
          options={TYPES.filter((value) => !request || value === type).map((value) => ({
            value,
            label: requestWords(`type.${value}`),
          }))}
          value={type}
          onChange={setType}
        />
        <TextField
          label={t("keepDays")}
          type="number"
          required
          min={1}
          unit={common("days")}
          value={days}
          onChange={setDays}
        />
      </div>
      {type === "erasure" && <ReportGoesNotice person={person} />}
      {person && earlier && <Notice>{t("askedBefore", { day: formatDate(earlier.issued_at) })}</Notice>}
      <IdentifiersField more={!!request} value={lines} onChange={setLines} />
      {chosen && <Carried name={chosen.name} record={namesake ? undefined : record} typed={identifiers} />}
      <p className="muted">{t("handOut")}</p>
    </FormDialog>
  );
}
