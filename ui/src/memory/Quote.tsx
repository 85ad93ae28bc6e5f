import "./quote.css";
import { Quote as QuoteIcon } from "lucide-react";
import { GuardedButton } from "../actions/GuardedButton";
import { useIsOwner } from "../api/connection";
import type { Memory } from "../api/protocol";
import { Notice } from "../parts/Notice";
import { SafeText } from "../parts/SafeText";
import { changeWithUndo } from "./commands";
import { saidByUser } from "./describe";
import { isNewRule, undoRules } from "./newRules";
import { t } from "./quoteText";

export function Quote({ text }: { text: string }) {
  return (
    <q className="quote">
      <SafeText text={text} />
    </q>
  );
}

/** The user's words behind a memory, for its detail pane. */
export function QuoteNotice({ memory }: { memory: Memory }) {
  const isOwner = useIsOwner();
  if (!memory.quote) return null;
  return (
    <Notice icon={QuoteIcon} title={saidByUser()}>
      <p>
        <Quote text={memory.quote} />
      </p>
      {isNewRule(memory) && <p className="hint">{t("unreviewed")}</p>}
      {isNewRule(memory) && isOwner && <KeepOrUndo id={memory.id} />}
    </Notice>
  );
}

export function KeepOrUndo({ id, describedBy }: { id: string; describedBy?: string }) {
  return (
    <div className="buttons">
      <GuardedButton aria-describedby={describedBy} run={() => changeWithUndo("memory.confirm", { ids: [id] })}>
        {t("keep")}
      </GuardedButton>
      <GuardedButton aria-describedby={describedBy} run={() => undoRules([id])}>
        {t("undo")}
      </GuardedButton>
    </div>
  );
}
