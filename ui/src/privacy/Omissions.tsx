// Leaving something of theirs out of their report, with a reason, and putting it back.
import { GuardedButton } from "../actions/GuardedButton";
import { useIsOwner } from "../api/connection";
import type { LeftOutFor, Trace } from "../api/protocol";
import { Button } from "../parts/Button";
import { Capped } from "../parts/Capped";
import { Section } from "../parts/layout";
import { Menu, MenuChoices } from "../parts/Menu";
import { attempt } from "../parts/toasts";
import { t } from "./reportText";
import { t as rulings } from "./rulingText";
import { TraceText } from "./TraceText";

/** Without a reason, it puts the trace back. */
export type LeaveOut = (id: string, reason: LeftOutFor | undefined) => Promise<void>;

const REASONS: LeftOutFor[] = ["rights_of_others", "trade_secret", "legal_privilege"];

export function LeaveOutMenu({ row, leaveOut }: { row: { id: string; text: string }; leaveOut: LeaveOut }) {
  if (!useIsOwner()) return null;
  const trigger = (
    <Button aria-label={rulings("on", { ruling: t("leaveOut"), text: row.text })}>{t("leaveOut")}</Button>
  );
  return (
    <Menu trigger={trigger} align="end">
      <MenuChoices<LeftOutFor | "">
        options={REASONS.map((value) => ({ value, label: t("because", { reason: rulings(`reason.${value}`) }) }))}
        value=""
        onChange={(reason) => void attempt(() => leaveOut(row.id, reason || undefined))}
      />
    </Menu>
  );
}

/** What is left out, and the sessions and versions that can be: a report's excerpts do not say where they are from. */
export function Omissions({ traces, leaveOut }: { traces: Trace[]; leaveOut: LeaveOut }) {
  const isOwner = useIsOwner();
  const theirs = traces.filter(({ whose }) => whose === "theirs");
  const rows = [
    ...theirs.filter(({ left_out }) => left_out),
    ...theirs.filter(({ left_out, holder }) => isOwner && !left_out && holder !== "memory"),
  ];
  if (rows.length === 0) return null;
  return (
    <Section title={t("omissions")}>
      <p className="hint">{t("omissionsHint")}</p>
      <ul className="excerpts traces" data-group="omissions">
        <Capped items={rows} first={5}>
          {(trace) => (
            <li key={trace.id}>
              <TraceText trace={trace} brief />
              {!trace.left_out && <LeaveOutMenu row={trace} leaveOut={leaveOut} />}
              {trace.left_out && isOwner && (
                <GuardedButton
                  aria-label={rulings("on", { ruling: t("putBack"), text: trace.text })}
                  run={() => leaveOut(trace.id, undefined)}
                >
                  {t("putBack")}
                </GuardedButton>
              )}
            </li>
          )}
        </Capped>
      </ul>
    </Section>
  );
}
