import "./doubts.css";
import { CircleCheck } from "lucide-react";
import { useEffect } from "react";
import { Keys } from "../actions/ActionButton";
import type { Bindings } from "../actions/bindings";
import { absorbEchoes, isEcho } from "../actions/echo";
import { GuardedButton } from "../actions/GuardedButton";
import { chordOf } from "../actions/keys";
import { type ActionId, actionName, actions } from "../actions/table";
import type { Doubt } from "../api/protocol";
import { common } from "../i18n/common";
import { dotted, formatDate } from "../i18n/format";
import { keysOf } from "../lib/collections";
import { sourceLabel } from "../memory/describe";
import { Button } from "../parts/Button";
import { Dialog, DialogBody, DialogFoot } from "../parts/Dialog";
import { openDialog, useOwnDialog } from "../parts/dialogs";
import { EmptyState } from "../parts/EmptyState";
import { Pending } from "../parts/Pending";
import { SafeText } from "../parts/SafeText";
import { toast } from "../parts/toasts";
import { productName } from "../products/names";
import { answersTo } from "./answers";
import { t } from "./text";
import { usePass } from "./usePass";

/** With a `batch`, only through what that import brought. */
export const goThrough = (project: string, batch?: string) =>
  openDialog(<PassDialog project={project} batch={batch} />);

/** The window's shortcuts rest while a dialog is open, so this one listens for its own. */
function useOwnKeys(bindings: Bindings) {
  const { onTop, concealed } = useOwnDialog();
  useEffect(() => {
    if (!onTop || concealed) return;
    function onKey(event: KeyboardEvent) {
      const id = keysOf(bindings).find((candidate) => actions[candidate].keys?.includes(chordOf(event)));
      const run = id && bindings[id];
      if (!run) return;
      event.preventDefault();
      const repeatable = id === "app.undo" || id === "doubt.skip";
      if (!event.repeat && (repeatable || !isEcho())) void absorbEchoes(run);
    }
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  });
}

const KeyOf = ({ action }: { action: ActionId }) => <Keys chord={actions[action].keys?.[0]} />;

function PassDialog({ project, batch }: { project: string; batch: string | undefined }) {
  const { close } = useOwnDialog();
  const { doubt, steps, left, error, answer, skip, back } = usePass(project, batch);
  const answers = doubt ? answersTo(doubt) : [];
  const pastedFrom = answers.some(({ action }) => action === "doubt.private") && doubt?.memories[0]?.product;
  useOwnKeys({
    ...Object.fromEntries(answers.map((own) => [own.action, () => answer(own)])),
    "doubt.skip": skip,
    "app.undo": back,
  });

  /** The answers can still be taken back afterwards, one by one. */
  function leave() {
    close();
    for (const { action, undo } of steps) if (action) toast(t("answered", { answer: actionName(action) }), undo);
  }

  const skipped = steps.filter(({ action }) => !action).length;
  const total = steps.length + (left ?? 0);
  return (
    <Dialog title={t("title")} size="wide" onDismiss={leave}>
      <DialogBody>
        <div className="pass" aria-live="polite">
          {doubt && (
            <>
              <div className="progress">
                <strong className="grow">{t.word("ask", doubt.kind)}</strong>
                <span className="muted count">{t("step", { step: steps.length + 1, total })}</span>
                <progress aria-hidden value={steps.length} max={total} />
              </div>
              <Statements doubt={doubt} />
              {pastedFrom && <p className="hint">{t("privateOnlyHere", { name: productName(pastedFrom) })}</p>}
            </>
          )}
          {left === 0 && (
            <EmptyState
              icon={CircleCheck}
              title={t(steps.length > 0 ? "doneTitle" : "nothingTitle")}
              text={skipped > 0 ? t("skipped", { count: skipped }) : undefined}
            />
          )}
        </div>
        {doubt && (
          <div className="pass-answers">
            {answers.map((own, place) => (
              <GuardedButton key={place} run={() => answer(own)}>
                <span className="input-row">
                  <strong className="grow">{actionName(own.action)}</strong> <KeyOf action={own.action} />
                </span>
                <span className="hint">{t(`effect.${own.action}`)}</span>
              </GuardedButton>
            ))}
          </div>
        )}
        {(!!error || left === undefined) && <Pending error={error} />}
      </DialogBody>
      <DialogFoot>
        <GuardedButton aria-disabled={steps.length === 0} run={back}>
          {actionName("app.undo")} <KeyOf action="app.undo" />
        </GuardedButton>
        <span className="grow" />
        {doubt && (
          <GuardedButton run={skip}>
            {actionName("doubt.skip")} <KeyOf action="doubt.skip" />
          </GuardedButton>
        )}
        <Button tone={left === 0 ? "primary" : undefined} onClick={leave}>
          {common(left === 0 ? "done" : "close")}
        </Button>
      </DialogFoot>
    </Dialog>
  );
}

function Statements({ doubt: { memories } }: { doubt: Doubt }) {
  return (
    <div className="pass-statements">
      {memories.map((memory, place) => (
        <div key={memory.id} className="box">
          <p className="detail-text grow">
            <SafeText text={memory.text} />
          </p>
          <p className="hint">
            {dotted(
              memories.length > 1 && t(place === 0 ? "first" : "second"),
              sourceLabel(memory).text,
              formatDate(memory.observed_at ?? memory.created_at),
            )}
          </p>
        </div>
      ))}
    </div>
  );
}
