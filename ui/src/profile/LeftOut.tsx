import "./profile.css";
import { EyeOff } from "lucide-react";
import type { ReactNode } from "react";
import type { Mention, Withheld, WithheldMatch } from "../api/protocol";
import { t as withholding } from "../memory/withheldText";
import { navigate } from "../navigation/route";
import { Button } from "../parts/Button";
import { Capped } from "../parts/Capped";
import { useCloseDialog } from "../parts/dialogs";
import { Notice } from "../parts/Notice";
import { SafeText } from "../parts/SafeText";
import { t } from "./text";

interface Props {
  matches: WithheldMatch[];
  /** It starts unfolded. */
  open?: boolean;
  children?: ReactNode;
}

/** Names each memory that belongs in a profile and is not in it, and says why. */
export function LeftOut({ matches, open, children }: Props) {
  const closeDialog = useCloseDialog();
  if (matches.length === 0) return null;
  const has = (wanted: Withheld) => matches.some(({ reason }) => reason === wanted);
  function show({ id, project }: Mention) {
    closeDialog();
    navigate({ screen: "memories", project, memory: id });
  }
  return (
    // Leaving out what is sensitive is as it should be, and asks for nothing.
    <Notice tone={has("budget") ? "attention" : "neutral"} icon={EyeOff}>
      <details className="left-out" open={open}>
        <summary>{t("leftOut", { count: matches.length })}</summary>
        <ul>
          <Capped items={matches}>
            {({ memory, reason }) => (
              <li key={memory.id}>
                <Button tone="link" onClick={() => show(memory)}>
                  <SafeText text={memory.text} oneLine />
                </Button>
                <span className="muted">{withholding.word("reason", reason)}</span>
              </li>
            )}
          </Capped>
        </ul>
        <p className="hint">
          {has("budget") && t("full")} {has("sensitive") && withholding("reason.sensitive.text")} {children}
        </p>
      </details>
    </Notice>
  );
}
