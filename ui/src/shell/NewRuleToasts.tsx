import { useEffect, useState } from "react";
import { onShellEvent } from "../api/bridge";
import { rpc } from "../api/rpc";
import { BATCH } from "../lib/collections";
import { firstLine } from "../lib/text";
import { NEW_RULES, undoRules } from "../memory/newRules";
import { t } from "../memory/quoteText";
import { useAnyDialogOpen } from "../parts/dialogs";
import { dropQuotingToasts, toastQuoting } from "../parts/toasts";

/** In code points. */
const LONGEST = 120;

async function announce(ids: string[]) {
  // The event also comes for rules that the owner made, which are confirmed.
  const { items } = await rpc("memory.list", { ids, filter: NEW_RULES, limit: BATCH }, { background: true });
  if (!items[0]) return;
  const letters = [...firstLine(items[0].text)];
  const text = letters.slice(0, LONGEST).join("") + (letters.length > LONGEST ? "…" : "");
  toastQuoting(t("announced", { count: items.length, text }), () => undoRules(items.map(({ id }) => id)));
}

/** Announces each rule that is made without review, with its undo. */
export function NewRuleToasts() {
  const [waiting, setWaiting] = useState<string[]>([]);
  // A toast would cover a dialog's buttons, so it waits until that closes.
  const dialogOpen = useAnyDialogOpen();

  useEffect(() => {
    const listening = onShellEvent("service-event", (event) => {
      if (event.type === "erased" || event.type === "lagged") dropQuotingToasts();
      if (event.type === "memories" && event.action === "make_rule") {
        setWaiting((ids) => [...ids, ...event.ids].slice(-BATCH));
      }
    });
    return () => void listening.then((stop) => stop());
  }, []);

  useEffect(() => {
    if (dialogOpen || waiting.length === 0) return;
    // Rules that are written together get one toast.
    const timer = setTimeout(() => {
      setWaiting((ids) => ids.filter((id) => !waiting.includes(id)));
      // Review lists them all the same.
      announce(waiting).catch(() => {});
    }, 150);
    return () => clearTimeout(timer);
  }, [dialogOpen, waiting]);

  return null;
}
