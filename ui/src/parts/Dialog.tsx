import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { type ReactNode, useEffect, useState } from "react";
import { MOMENT } from "../actions/echo";
import { common } from "../i18n/common";
import { Button } from "./Button";
import { anyDialogOpen, useOwnDialog } from "./dialogs";
import { RunningJobs } from "./RunningJobs";

interface Props {
  title: string;
  size?: "wide" | "palette";
  /** Replaces closing, for a dialog that has something to lose. A click beside it then does nothing. */
  onDismiss?: () => void;
  children: ReactNode;
}

const FIRST_FIELD = [
  "[data-autofocus]",
  "textarea",
  "input:not([type=radio], [type=checkbox], details:not([open]) *)",
  "[type=submit]:enabled",
].map((selector) => `${selector}:not([data-tone=destroy])`);

/** Never a button that destroys something: one stray Enter would press it. */
function focusFirstField(event: Event) {
  if (!(event.target instanceof HTMLElement)) return;
  event.preventDefault();
  const field =
    event.target.querySelector<HTMLElement>(FIRST_FIELD.join()) ??
    event.target.querySelector<HTMLElement>("[data-cancel]");
  (field ?? event.target).focus();
  if (field instanceof HTMLTextAreaElement) field.setSelectionRange(field.value.length, field.value.length);
}

/** The frame of whatever `openDialog` shows. */
export function Dialog({ title, size, onDismiss, children }: Props) {
  const { close, concealed, onTop } = useOwnDialog();
  const [opener] = useState(document.activeElement);
  const [openedAt] = useState(() => performance.now());
  // One that has something to lose waits out of sight.
  useEffect(() => {
    if (concealed && !onDismiss) close();
  }, [concealed, onDismiss, close]);
  if (concealed) return null;

  function returnFocus(event: Event) {
    event.preventDefault();
    const takenElsewhere = document.activeElement !== document.body;
    if (takenElsewhere || !(opener instanceof HTMLElement)) return;
    if (opener.isConnected) opener.focus();
    else if (!anyDialogOpen()) document.querySelector<HTMLElement>("main [role=listbox]")?.focus();
  }
  return (
    <Radix.Root open onOpenChange={() => (onDismiss ?? close)()}>
      <Radix.Portal>
        <Radix.Overlay className="overlay" />
        <Radix.Content
          className="dialog"
          data-size={size}
          aria-modal
          aria-describedby={undefined}
          onOpenAutoFocus={focusFirstField}
          onCloseAutoFocus={returnFocus}
          onInteractOutside={(event) => {
            // The second half of a double click lands beside the dialog that the first half opened.
            if (onDismiss || event.timeStamp - openedAt < MOMENT) event.preventDefault();
          }}
        >
          {size === "palette" ? (
            <Radix.Title className="visually-hidden">{title}</Radix.Title>
          ) : (
            <div className="dialog-head">
              <Radix.Title>{title}</Radix.Title>
              <Button tone="quiet" icon={X} label={common("close")} onClick={onDismiss ?? close} />
            </div>
          )}
          {children}
          {onTop && <RunningJobs />}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

export function DialogBody({ children }: { children: ReactNode }) {
  return (
    <div className="dialog-body" tabIndex={0}>
      {children}
    </div>
  );
}

export function DialogFoot({ children }: { children: ReactNode }) {
  return <div className="dialog-foot">{children}</div>;
}
