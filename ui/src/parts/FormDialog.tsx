import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { Keys } from "../actions/ActionButton";
import { chordOf } from "../actions/keys";
import { connection } from "../api/connection";
import { hasCode, hasKey } from "../api/errors";
import { longJobs } from "../api/jobs";
import { common } from "../i18n/common";
import { errorText } from "../i18n/errors/errorText";
import { useStore } from "../lib/store";
import { Button } from "./Button";
import { Dialog, DialogBody, DialogFoot } from "./Dialog";
import { useCloseDialog } from "./dialogs";
import { Notice } from "./Notice";
import { toastFailure } from "./toasts";
import { revealInvalid } from "./validity";

interface Props {
  title: string;
  size?: "wide";
  submitLabel?: string;
  /** The dialog closes, unless this throws or answers "stay". */
  onSubmit: () => Promise<unknown>;
  canSubmit?: boolean;
  destroys?: boolean;
  /** There is typing to lose, so closing asks first. */
  dirty?: boolean;
  /** Shows the shortcut that submits from a field where Enter starts a new line. */
  multiline?: boolean;
  /** It can be sent while the service is down. */
  offline?: boolean;
  children: ReactNode;
}

export function FormDialog(props: Props) {
  const { title, size, submitLabel = common("save"), onSubmit, canSubmit = true, destroys, dirty, children } = props;
  const close = useCloseDialog();
  const down = useStore(connection).state !== "connected" && !props.offline;
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<unknown>();
  const [discarding, setDiscarding] = useState(false);
  const longWork = useStore(longJobs).length > 0 && busy;
  const ready = canSubmit && !busy && !down;

  // A preview that arrives late can turn the focused button into one that destroys.
  const cancel = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (destroys && document.activeElement?.matches("[data-tone=destroy]")) cancel.current?.focus();
  }, [destroys]);

  const mounted = useRef(false);
  useLayoutEffect(() => {
    mounted.current = true;
    return () => void (mounted.current = false);
  }, []);

  async function submit(form: HTMLFormElement) {
    if (!ready) return;
    const problem = revealInvalid(form);
    if (problem) return setError(new Error(problem));
    setBusy(true);
    setError(undefined);
    try {
      if ((await onSubmit()) !== "stay") close();
    } catch (failure) {
      // Long work goes on after its dialog is closed.
      if (mounted.current) setError(failure);
      else toastFailure(failure);
    } finally {
      setBusy(false);
    }
  }

  const dismiss = dirty ? () => setDiscarding(!discarding) : undefined;
  const failure = error === undefined || (down && hasCode(error, "unavailable")) ? undefined : errorText(error);
  return (
    <Dialog title={title} size={size} onDismiss={dismiss}>
      <form
        aria-busy={busy}
        noValidate
        onSubmit={(event) => {
          event.preventDefault();
          void submit(event.currentTarget);
        }}
        onKeyDown={(event) => {
          if (chordOf(event) !== "mod+Enter") return;
          event.preventDefault();
          // Leaving the field makes a list field take in its half-typed entry.
          const form = event.currentTarget;
          if (event.target instanceof HTMLInputElement) event.target.blur();
          setTimeout(() => form.requestSubmit());
        }}
      >
        <DialogBody>{children}</DialogBody>
        {(down || failure) && (
          <div className="dialog-problem">
            <Notice tone={down ? "attention" : hasKey(error, "cancelled") ? "neutral" : "danger"} alert>
              {down ? common(dirty ? "draftKept" : "notAnswering") : failure}
            </Notice>
          </div>
        )}
        {discarding ? (
          <DialogFoot key="discard">
            <span className="grow" role="alert">
              {common("discardQuestion")}
            </span>
            <Button autoFocus onClick={() => setDiscarding(false)}>
              {common("keepEditing")}
            </Button>
            <Button tone="destroy" onClick={close}>
              {common("discard")}
            </Button>
          </DialogFoot>
        ) : (
          <DialogFoot>
            <Button ref={cancel} data-cancel onClick={dismiss ?? close}>
              {common(longWork ? "close" : "cancel")}
            </Button>
            {/* Not `disabled`, which would drop the focus while a preview loads or a call runs. */}
            <Button type="submit" tone={destroys ? "destroy" : "primary"} aria-disabled={!ready}>
              {submitLabel}
              {(props.multiline || destroys) && <Keys chord="mod+Enter" />}
            </Button>
          </DialogFoot>
        )}
      </form>
    </Dialog>
  );
}
