import "./privacy.css";
import { ActionButton } from "../actions/ActionButton";
import { useIsOwner } from "../api/connection";
import { hasCode } from "../api/errors";
import { change, useRpc } from "../api/hooks";
import type { PersonRecord, PersonRef, PrivacyRequest, RequestType, Trace } from "../api/protocol";
import { formatNumber } from "../i18n/format";
import { toggled } from "../lib/collections";
import { createStore, useStore } from "../lib/store";
import { MentionLink } from "../memory/Origin";
import { Button } from "../parts/Button";
import { Capped } from "../parts/Capped";
import { openDialog } from "../parts/dialogs";
import { SwitchField } from "../parts/fields";
import { Section } from "../parts/layout";
import { Pending } from "../parts/Pending";
import { toast } from "../parts/toasts";
import { ErasePersonDialog } from "./ErasePersonDialog";
import { tagMemories } from "./PersonDialogs";
import { t } from "./personText";
import { ReportDialog } from "./ReportDialog";
import { type Group, grouped, NO_TICKS, type Ticks } from "./traces";
import { Tick, TraceText } from "./TraceText";

/** They outlast the screen, so that opening a memory and coming back loses none. */
const lastTicks = createStore<{ search: string; ticks: Ticks } | undefined>(undefined);

interface Props {
  subject: PersonRef;
  /** The entry in the register that is being answered. */
  request?: PrivacyRequest;
}

/** All that is stored about a person, and the three things that they can ask for. */
export function Dossier({ subject, request }: Props) {
  const isOwner = useIsOwner();
  const { data, error } = useRpc("subject.find", { subject });
  const register = useRpc("request.list", {}).data?.items;
  const search = JSON.stringify(subject);
  const last = useStore(lastTicks);
  const chosen = last?.search === search ? last.ticks : NO_TICKS;
  const setTicks = (ticks: Ticks) => lastTicks.set({ search, ticks });
  if (hasCode(error, "not_found")) return <p className="muted">{t("nothingFound")}</p>;
  if (!data) return <Pending error={error} />;

  const { person, traces } = data;
  const present = (id: string) => traces.some((trace) => trace.id === id);
  const ticks = { include: chosen.include.filter(present), exclude: chosen.exclude.filter(present) };
  // From the list of people too, what is done answers a request that is waiting for it.
  const answering = (...types: RequestType[]) => ({
    subject,
    person,
    ticks,
    request:
      request ?? register?.find((open) => !open.outcome && open.subject?.id === person.id && types.includes(open.type)),
  });
  const wantsReport = request?.type === "access" || request?.type === "portability";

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
          tone={wantsReport ? "primary" : undefined}
          run={() => openDialog(<ReportDialog {...answering("access", "portability")} />)}
        />
        <ActionButton action="person.erase" run={() => openDialog(<ErasePersonDialog {...answering("erasure")} />)} />
      </div>
      <fieldset disabled={!isOwner}>
        <SwitchField label={t("restrict")} hint={t("restrictHint")} value={person.restricted} onChange={restrict} />
      </fieldset>
      {traces.length === 0 && <p className="muted">{t("nothingFound")}</p>}
      {grouped(traces).map(([group, members]) => (
        <TraceGroup key={group} group={group} traces={members} person={person} ticks={ticks} onTicks={setTicks} />
      ))}
    </>
  );
}

interface GroupProps {
  group: Group;
  traces: Trace[];
  person: PersonRecord;
  ticks: Ticks;
  onTicks: (ticks: Ticks) => void;
}

function TraceGroup({ group, traces, person, ticks, onTicks }: GroupProps) {
  const [include, exclude] = [new Set(ticks.include), new Set(ticks.exclude)];
  const counts = ({ id, link }: Trace) => (link === "weak" ? include.has(id) : !exclude.has(id));
  const tick = ({ id, link }: Trace, on: boolean) =>
    onTicks(
      link === "weak"
        ? { ...ticks, include: toggled(ticks.include, id, on) }
        : { ...ticks, exclude: toggled(ticks.exclude, id, !on) },
    );
  const tickable = ({ link }: Trace) => link === "weak" || link === "mention";
  const untagged = traces.filter((trace) => trace.holder === "memory" && tickable(trace) && counts(trace));
  const tagButton = useIsOwner() && untagged.length > 0 && (
    <Button tone="link" onClick={() => tagMemories(person, untagged)}>
      {t("tagTicked")}
    </Button>
  );
  const hint = t.or(`group.${group}.hint`, "");
  return (
    <Section title={`${t(`group.${group}`)} (${formatNumber(traces.length)})`} action={tagButton}>
      {hint && <p className="hint">{hint}</p>}
      <ul className="excerpts traces" data-group={group}>
        <Capped items={traces} first={10}>
          {(trace) => (
            <li key={`${trace.holder}/${trace.id}`}>
              {tickable(trace) && <Tick text={trace.text} checked={counts(trace)} onChange={(on) => tick(trace, on)} />}
              <TraceText trace={trace}>
                {trace.holder === "memory" ? <MentionLink mention={trace} /> : undefined}
              </TraceText>
            </li>
          )}
        </Capped>
      </ul>
    </Section>
  );
}
