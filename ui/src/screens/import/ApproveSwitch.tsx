import { Excerpts } from "../../parts/EraseDialog";
import { SwitchField } from "../../parts/fields";
import { type Tally, waitsAsInstruction } from "./report";
import { t } from "./text";

interface Props {
  tally: Tally;
  value: boolean;
  onChange: (approve: boolean) => void;
}

/** Offers to approve an import's instructions, and names them. */
export function ApproveSwitch({ tally: { rows, procedures: count }, value, onChange }: Props) {
  const waiting = rows.filter(waitsAsInstruction);
  const earlier = waiting.some(({ outcome }) => outcome === "duplicate");
  return (
    <>
      <SwitchField
        label={t("approve", { count })}
        hint={earlier ? `${t("waitedBefore", { count })} ${t("approveHint")}` : t("approveHint")}
        value={value}
        onChange={onChange}
      />
      <Excerpts mentions={waiting.map(({ text = "" }, place) => ({ id: String(place), text }))} total={count} />
    </>
  );
}
