import type { MouseEvent } from "react";
import { GuardedButton } from "../actions/GuardedButton";
import type { Ruling, Trace, Whose } from "../api/protocol";
import { toast } from "../parts/toasts";
import { t } from "./rulingText";
import { rulingOn } from "./traces";

export type SaveRuling = (ruling: Ruling) => Promise<unknown>;

const VERDICTS = ["theirs", "somebody_elses"] as const;

/** A ruling moves its row to another group, and the keyboard would lose its place. */
function handFocusOn({ currentTarget }: MouseEvent<HTMLElement>) {
  const next = currentTarget.closest("li")?.nextElementSibling?.closest<HTMLElement>("li[tabindex]");
  (next ?? currentTarget.closest<HTMLElement>(".trace-groups"))?.focus({ preventScroll: true });
}

export function RulingButtons({ trace, save }: { trace: Trace; save: SaveRuling }) {
  async function rule(whose: Whose | undefined) {
    await save({ id: trace.id, whose });
    toast(whose ? t(`ruled.${whose}`) : t("takenBack"), () => save(rulingOn(trace)));
  }
  const isOpen = trace.whose === "undecided";
  const offered = trace.ruled && !isOpen ? [undefined] : VERDICTS.filter((whose) => whose !== trace.whose);
  return (
    <div className="buttons rulings" onClick={handFocusOn}>
      {offered.map((whose) => {
        const ruling = whose ? t(`whose.${whose}`) : t("takeBack");
        return (
          <GuardedButton key={ruling} aria-label={t("on", { ruling, text: trace.text })} run={() => rule(whose)}>
            {ruling}
          </GuardedButton>
        );
      })}
    </div>
  );
}
