import { useEffect, useState } from "react";
import { connection } from "../api/connection";
import { hasKey } from "../api/errors";
import { change, useRpc } from "../api/hooks";
import type { TerminalCommand } from "../api/protocol";
import { useStore } from "../lib/store";
import { Button } from "../parts/Button";
import { Dialog, DialogBody, DialogFoot } from "../parts/Dialog";
import { openDialog } from "../parts/dialogs";
import { attempt } from "../parts/toasts";
import { Verbatim } from "../parts/Verbatim";
import { t } from "./text";

/** In milliseconds: longer than a click or a key that was meant for something else takes to land. */
const GLANCE = 1000;

/** Asks about the terminal's command that has waited longest, for as long as it waits. */
export function TerminalApproval() {
  const connected = useStore(connection).state === "connected";
  const { id, command } = useRpc("terminal.list", {}).data?.items[0] ?? {};
  useEffect(() => {
    if (connected && id && command !== undefined) return openDialog(<CommandDialog id={id} command={command} />);
  }, [connected, id, command]);
  return null;
}

/** False for a moment after the dialog opens, and after the window comes to the front. */
function useHasBeenSeen(): boolean {
  const [seen, setSeen] = useState(false);
  useEffect(() => {
    let timer = setTimeout(setSeen, GLANCE, true);
    function startAgain() {
      clearTimeout(timer);
      setSeen(false);
      timer = setTimeout(setSeen, GLANCE, true);
    }
    window.addEventListener("focus", startAgain);
    return () => {
      clearTimeout(timer);
      window.removeEventListener("focus", startAgain);
    };
  }, []);
  return seen;
}

/** It opens unasked, perhaps while somebody types. So no button has the focus, and no shortcut approves. */
function CommandDialog({ id, command }: TerminalCommand) {
  const seen = useHasBeenSeen();
  async function decide(approve: boolean) {
    if (!seen) return;
    try {
      await change("terminal.decide", { id, approve });
    } catch (error) {
      if (!hasKey(error, "no_such_terminal_command")) throw error;
    }
  }
  return (
    <Dialog title={t("terminal.title")} size="wide" onDismiss={() => void attempt(() => decide(false))}>
      <DialogBody>
        <Verbatim text={command} />
        <p>{t("terminal.text")}</p>
      </DialogBody>
      <DialogFoot>
        <Button aria-disabled={!seen} onClick={() => decide(false)}>
          {t("terminal.decline")}
        </Button>
        <Button tone="primary" data-action="terminal.approve" aria-disabled={!seen} onClick={() => decide(true)}>
          {t("terminal.approve")}
        </Button>
      </DialogFoot>
    </Dialog>
  );
}
