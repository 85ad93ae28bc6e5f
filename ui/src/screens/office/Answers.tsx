import type { ComputerAnswer } from "../../api/protocol";
import { dotted, formatDate } from "../../i18n/format";
import { Badge } from "../../parts/Badge";
import { Capped } from "../../parts/Capped";
import { SafeText } from "../../parts/SafeText";
import { answerLabel } from "./describe";
import { t } from "./text";

export function Answers({ computers, erases }: { computers: ComputerAnswer[]; erases: boolean }) {
  if (computers.length === 0) return null;
  return (
    <ul className="excerpts office-list">
      <Capped items={computers} first={50}>
        {({ fingerprint, name, standing, answered_at, found, undecided, personal_left_out }) => (
          <li key={fingerprint}>
            <div className="grow">
              <SafeText text={name} oneLine />
              {answered_at && (
                <p className="hint">
                  {dotted(
                    formatDate(answered_at),
                    standing !== "declined" && t(erases ? "erased" : "found", { count: found }),
                    undecided > 0 && t("undecided", { count: undecided }),
                    personal_left_out && t("withoutPersonal"),
                  )}
                </p>
              )}
            </div>
            <Badge {...answerLabel(standing)} />
          </li>
        )}
      </Capped>
    </ul>
  );
}
