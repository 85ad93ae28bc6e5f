import { useState } from "react";
import { useRpc } from "../../api/hooks";
import type { Kind, Outcome, SourceType } from "../../api/protocol";
import { errorText } from "../../i18n/errors/errorText";
import { useDebounced } from "../../lib/useDebounced";
import { kindOptions } from "../../memory/describe";
import { ReasonList, textSpans } from "../../memory/Reasons";
import { words } from "../../memory/text";
import type { Tone } from "../../parts/Badge";
import { SelectField, TextField } from "../../parts/fields";
import { MarkedTextField } from "../../parts/MarkedTextField";
import { Notice } from "../../parts/Notice";
import { t } from "./text";

const SOURCES: SourceType[] = ["user", "inferred", "external", "summary", "record"];
const TONES: Partial<Record<Outcome, Tone>> = { stored: "good", held: "attention", refused: "danger" };

export function TryText({ project }: { project: string }) {
  const [text, setText] = useState("");
  const [kind, setKind] = useState<Kind>("semantic");
  const [type, setType] = useState<SourceType>("user");
  const [reference, setReference] = useState("");
  const tried = useDebounced(text, 200);
  const needsReference = type === "external" || type === "record";
  const source = { type, ref: (needsReference && reference.trim()) || undefined };
  const check = useRpc("gate.check", tried.trim() ? { project, text: tried, kind, source } : undefined, {
    keepPrevious: true,
  });
  const verdict = text.trim() ? check.data : undefined;
  const current = verdict && tried === text && !check.isPlaceholderData;
  return (
    <div className="stack try-text" data-outcome={verdict?.outcome}>
      <div>
        <h2 className="detail-text">{t("tryTitle")}</h2>
        <p className="muted">{t("tryText")}</p>
      </div>
      <MarkedTextField
        label={words("field.text")}
        placeholder={t("tryExample")}
        value={text}
        onChange={setText}
        spans={current ? textSpans(verdict.reasons) : []}
      />
      <div className="columns">
        <SelectField label={words("field.kind")} options={kindOptions()} value={kind} onChange={setKind} />
        <SelectField
          label={words("field.source")}
          options={SOURCES.map((value) => ({ value, label: words.word("source", value) }))}
          value={type}
          onChange={setType}
        />
      </div>
      {needsReference && <TextField label={words("field.reference")} value={reference} onChange={setReference} />}
      <div role="status">
        {check.error && <Notice tone="danger">{errorText(check.error)}</Notice>}
        {verdict && (
          <Notice tone={TONES[verdict.outcome]} title={t.word("outcome", verdict.outcome)}>
            <ReasonList reasons={verdict.reasons} />
          </Notice>
        )}
      </div>
    </div>
  );
}
