import { useQuery } from "@tanstack/react-query";
import { ChevronDown, CornerDownRight } from "lucide-react";
import { type CSSProperties, useId, useState } from "react";
import { previousUnlessErased } from "../api/erasures";
import { hasKey } from "../api/errors";
import { change } from "../api/hooks";
import type { Erased, ErasureGround, Keep, KeepGround, Trace } from "../api/protocol";
import { rpc } from "../api/rpc";
import { deleteTranscripts, ErasedLines, TranscriptTicks } from "../files/erasure";
import { common } from "../i18n/common";
import { toggled } from "../lib/collections";
import { useFirstSeen } from "../lib/useFirstSeen";
import { personName } from "../memory/describe";
import { Capped } from "../parts/Capped";
import { openDialog } from "../parts/dialogs";
import { Excerpts } from "../parts/EraseDialog";
import { SelectField } from "../parts/fields";
import { FormDialog } from "../parts/FormDialog";
import { Notice } from "../parts/Notice";
import { Pending } from "../parts/Pending";
import { t } from "./erasureText";
import { IdentityWarning } from "./IdentityWarning";
import { t as people } from "./personText";
import { ReceiptDialog } from "./Receipt";
import type { SubjectProps } from "./ReportDialog";
import { asTree } from "./traces";
import { Tick, TraceText } from "./TraceText";

const GROUNDS: ErasureGround[] = [
  "request",
  "no_longer_needed",
  "consent_withdrawn",
  "objection",
  "unlawful",
  "legal_obligation",
  "child",
];
const KEEP_GROUNDS: KeepGround[] = [
  "other_person",
  "legal_obligation",
  "legal_claims",
  "public_interest",
  "expression",
];
const DEEPEST = 4;

export function ErasePersonDialog({ subject, person, ticks, request }: SubjectProps) {
  const [ground, setGround] = useState<ErasureGround>(request?.type === "objection" ? "objection" : "request");
  const [include, setInclude] = useState(ticks.include);
  const [keep, setKeep] = useState(() => ticks.exclude.map((id): Keep => ({ id, ground: "other_person" })));
  const [transcripts, setTranscripts] = useState<string[]>([]);
  const [changed, setChanged] = useState(false);
  // "static" keeps events from changing the list under the eyes of the person who is confirming it.
  const preview = useQuery({
    queryKey: ["erase-person", useId(), include, keep],
    queryFn: () => rpc("subject.erase", { subject, include, keep, dry_run: true }),
    staleTime: "static",
    placeholderData: previousUnlessErased,
  });
  const plan = preview.data;
  const [seen, see] = useFirstSeen(
    JSON.stringify([include, keep]),
    preview.isPlaceholderData ? undefined : plan?.preview,
  );

  async function erase() {
    const before = (await rpc("receipt.list", {})).items.map(({ id }) => id);
    const answered = request?.outcome ? undefined : request?.id;
    try {
      const done = await change("subject.erase", {
        subject,
        include,
        keep,
        ground,
        request: answered,
        expect: seen,
      });
      openDialog(<ReceiptDialog erased={done} earlier={before} />);
      await deleteTranscripts(plan, transcripts);
    } catch (error) {
      if (!hasKey(error, "preview_outdated")) throw error;
      see((await preview.refetch()).data?.preview);
      setChanged(true);
      return "stay";
    }
  }

  const weak = plan?.traces?.filter(({ link }) => link === "weak") ?? [];
  // What is built on a ticked weak match was not found by the search, but goes all the same.
  const traced = new Set(plan?.traces?.map(({ id }) => id));
  const besides = plan?.ids.filter((id) => !traced.has(id)).length ?? 0;
  return (
    <FormDialog
      title={t("title", { name: personName(person) })}
      size="wide"
      destroys
      submitLabel={t("confirm")}
      canSubmit={!!plan && !preview.isFetching && !preview.isError}
      onSubmit={erase}
    >
      {changed && (
        <Notice tone="attention" alert>
          {common("erase.changed")}
        </Notice>
      )}
      <IdentityWarning request={request} />
      {/* The focus starts here and not on the button, so that a stray Enter erases nothing. */}
      <div className="erasure-summary" tabIndex={-1} data-autofocus role="status">
        {plan && (
          <strong>{common(plan.erased > 0 ? "erase.summary" : "erase.nothing", { count: plan.erased })} </strong>
        )}
        {!!plan?.sessions && <strong>{common("erase.sessions", { count: plan.sessions })} </strong>}
        {t("reach")}
      </div>
      {!!plan?.in_backups && <Notice>{common("erase.inBackups", { count: plan.in_backups })}</Notice>}
      <SelectField
        label={t("ground")}
        options={GROUNDS.map((value) => ({ value, label: t(`ground.${value}`) }))}
        value={ground}
        onChange={setGround}
      />
      {plan ? <Cascade plan={plan} keep={keep} onKeep={setKeep} /> : <Pending error={preview.error} />}
      {weak.length > 0 && (
        <>
          <h3>{people("group.weak")}</h3>
          <p className="hint">{t("weakHint")}</p>
          <ul className="excerpts traces" data-group="weak">
            <Capped items={weak}>
              {(trace) => (
                <li key={trace.id}>
                  <Tick
                    text={trace.text}
                    checked={include.includes(trace.id)}
                    onChange={(on) => setInclude(toggled(include, trace.id, on))}
                  />
                  <TraceText trace={trace} />
                </li>
              )}
            </Capped>
          </ul>
        </>
      )}
      {besides > 0 && (
        <>
          <h3>{common("erase.derived")}</h3>
          <Excerpts mentions={plan?.details?.derived.filter(({ id }) => !traced.has(id)) ?? []} total={besides} />
        </>
      )}
      {plan && (
        <>
          <ErasedLines plan={plan} />
          <TranscriptTicks plan={plan} ticked={transcripts} onChange={setTranscripts} />
        </>
      )}
    </FormDialog>
  );
}

function Cascade({ plan, keep, onKeep }: { plan: Erased; keep: Keep[]; onKeep: (keep: Keep[]) => void }) {
  const found = plan.traces?.filter(({ link }) => link !== "weak") ?? [];
  const going = new Set(plan.ids);
  const shared = found.filter(({ id, shared_with }) => shared_with.length > 0 && going.has(id)).length;
  const groundOf = ({ id }: Trace) => keep.find((kept) => kept.id === id)?.ground;
  const setGround = ({ id }: Trace, ground: KeepGround | "") =>
    onKeep([...keep.filter((kept) => kept.id !== id), ...(ground ? [{ id, ground }] : [])]);
  if (found.length === 0) return null;
  return (
    <>
      {shared > 0 && <Notice tone="attention">{t("shared", { count: shared })}</Notice>}
      <ul className="excerpts traces cascade" aria-label={t("cascade")}>
        <Capped items={asTree(found)}>
          {({ trace, depth }) => {
            const isMemory = trace.holder === "memory";
            const ground = groundOf(trace);
            const stays = isMemory && !going.has(trace.id);
            return (
              <li
                key={`${trace.holder}/${trace.id}`}
                aria-level={depth + 1}
                data-depth={depth}
                data-kept={stays || undefined}
                style={{ "--depth": Math.min(Math.max(depth - 1, 0), DEEPEST) } as CSSProperties}
              >
                {depth > 0 && <CornerDownRight />}
                <TraceText trace={trace} />
                {stays && !ground ? (
                  <span className="hint">{t("stays")}</span>
                ) : (
                  (isMemory || ground) && (
                    <FateSelect trace={trace} value={ground ?? ""} onChange={(next) => setGround(trace, next)} />
                  )
                )}
              </li>
            );
          }}
        </Capped>
      </ul>
    </>
  );
}

function FateSelect({
  trace,
  value,
  onChange,
}: {
  trace: Trace;
  value: string;
  onChange: (ground: KeepGround | "") => void;
}) {
  return (
    <div className="select">
      <select
        className="input"
        aria-label={t("fateOf", { text: trace.text })}
        value={value}
        onChange={(event) => onChange(event.target.value as KeepGround | "")}
      >
        <option value="">{t("erase")}</option>
        {KEEP_GROUNDS.map((ground) => (
          <option key={ground} value={ground}>
            {t("keep", { ground: t(`keep.${ground}`) })}
          </option>
        ))}
      </select>
      <ChevronDown />
    </div>
  );
}
