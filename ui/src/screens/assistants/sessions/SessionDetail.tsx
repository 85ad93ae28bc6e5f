import { Hourglass, Pause } from "lucide-react";
import { useState } from "react";
import { ActionButton } from "../../../actions/ActionButton";
import { change, useProjects, useRpc } from "../../../api/hooks";
import type { Session, SessionEntry, SessionState } from "../../../api/protocol";
import { common } from "../../../i18n/common";
import { formatDate, formatDaysAhead, formatMoment, formatNumber } from "../../../i18n/format";
import { actorName, personName } from "../../../memory/describe";
import { sessionName } from "../../../memory/sessionName";
import { Badge } from "../../../parts/Badge";
import { Button } from "../../../parts/Button";
import { openDialog } from "../../../parts/dialogs";
import { FormDialog } from "../../../parts/FormDialog";
import { Fact, Facts, Section } from "../../../parts/layout";
import { Notice } from "../../../parts/Notice";
import { SafeText } from "../../../parts/SafeText";
import { toast } from "../../../parts/toasts";
import { projectNameIn } from "../../../project/names";
import { stateLabel } from "./describe";
import { t } from "./text";
import { Traffic } from "./Traffic";

const LATEST = 6;

export function SessionDetail({ session }: { session: Session }) {
  const { id, closed_at, subject } = session;
  const state = useRpc("session.get", { id }).data;
  const project = projectNameIn(useProjects(), session.project);
  const day = (new Date(session.expires_at) > new Date() ? formatDate : formatDaysAhead)(session.expires_at);
  return (
    <>
      <div className="badges">
        <Badge {...stateLabel(session)} />
        {project && <Badge text={project} />}
      </div>
      <h2 className="detail-text">{sessionName(session.name)}</h2>
      <div className="buttons">
        {!closed_at && <ActionButton action="session.close" run={() => openDialog(<CloseDialog id={id} />)} />}
        <ActionButton action="session.erase" run={() => openDialog(<EraseSessionDialog session={session} />)} />
      </div>
      {state && <Progress state={state} />}
      <Section title={t("about")}>
        <Facts>
          <Fact name={common("agent")}>{actorName(session.agent, session.agent_name)}</Fact>
          <Fact name={t("person")}>{subject && personName(subject)}</Fact>
          <Fact name={t("started")}>{formatMoment(session.started_at)}</Fact>
          <Fact name={t("active")}>{formatMoment(session.active_at)}</Fact>
          <Fact name={t("closed")}>{closed_at && formatMoment(closed_at)}</Fact>
          <Fact name={t("removed")}>
            {closed_at ? day : t("unlessActive", { day })}
            <p className="hint">{t("runningDays")}</p>
          </Fact>
          <Fact name={t("checkpoints")}>{session.checkpoints > 0 && formatNumber(session.checkpoints)}</Fact>
        </Facts>
      </Section>
      <Traffic session={id} />
    </>
  );
}

function Progress({ state: { paused, summary, steps, notes, approvals } }: { state: SessionState }) {
  return (
    <>
      {paused && (
        <Notice tone="attention" icon={Pause}>
          {t("isPaused")}
        </Notice>
      )}
      {approvals.length > 0 && (
        <Notice tone="attention" icon={Hourglass} title={t("approvals")}>
          <ul>
            {approvals.map(({ id, text }) => (
              <li key={id}>
                <SafeText text={text} />
              </li>
            ))}
          </ul>
          <p className="hint">{t("approvalsHint")}</p>
        </Notice>
      )}
      {summary && (
        <Section title={t("summary")}>
          <SafeText text={summary} />
        </Section>
      )}
      <Entries title={t("steps")} entries={steps} />
      <Entries title={t("notes")} entries={notes} />
      {!summary && steps.length + notes.length + approvals.length === 0 && <p className="muted">{t("noState")}</p>}
    </>
  );
}

function Entries({ title, entries }: { title: string; entries: SessionEntry[] }) {
  const [all, setAll] = useState(false);
  if (entries.length === 0) return null;
  const shown = all ? entries : entries.slice(-LATEST);
  const count = entries.length - shown.length;
  const earlier = count > 0 && (
    <Button tone="link" onClick={() => setAll(true)}>
      {t("earlier", { count })}
    </Button>
  );
  return (
    <Section title={title} action={earlier}>
      <ol className="session-entries">
        {shown.map(({ id, at, text }) => (
          <li key={id}>
            <span className="hint">{formatMoment(at)}</span>
            <SafeText text={text} />
          </li>
        ))}
      </ol>
    </Section>
  );
}

function CloseDialog({ id }: { id: string }) {
  return (
    <FormDialog
      title={t("closeTitle")}
      submitLabel={t("close")}
      onSubmit={() => change("session.close", { id }).then(() => toast(t("didClose")))}
    >
      <p>{t("closeText")}</p>
    </FormDialog>
  );
}

function EraseSessionDialog({ session: { id, name, checkpoints } }: { session: Session }) {
  const state = useRpc("session.get", { id }).data;
  const count = (amount = 0) => amount > 0 && formatNumber(amount);
  return (
    <FormDialog
      title={t("eraseTitle")}
      submitLabel={t("erase")}
      destroys
      onSubmit={() => change("session.erase", { id }).then(() => toast(t("didErase")))}
    >
      <p>{t("eraseText")}</p>
      <Facts>
        <Fact name={common("session")}>{sessionName(name)}</Fact>
        <Fact name={t("summary")}>{state?.summary && <SafeText text={state.summary} oneLine />}</Fact>
        <Fact name={t("steps")}>{count(state?.steps.length)}</Fact>
        <Fact name={t("notes")}>{count(state?.notes.length)}</Fact>
        <Fact name={t("approvals")}>{count(state?.approvals.length)}</Fact>
        <Fact name={t("checkpoints")}>{count(checkpoints)}</Fact>
      </Facts>
    </FormDialog>
  );
}
