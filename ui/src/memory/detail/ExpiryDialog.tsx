import { useState } from "react";
import { change } from "../../api/hooks";
import type { Select } from "../../api/protocol";
import { dayFromToday, endOfDay, type LocalDay, localDay } from "../../lib/days";
import { announce, changeWithUndo } from "../commands";
import { ToggleChip } from "../../parts/chips";
import { Choice, DayField } from "../../parts/fields";
import { FormDialog } from "../../parts/FormDialog";
import { t } from "./text";

interface Props {
  select: Select;
  count: number;
}

/** Confirming many gives the highest trust to rows that may not be on screen, so it asks first. */
export function ConfirmDialog({ select, count }: Props) {
  return (
    <FormDialog
      title={t("confirmTitle", { count })}
      submitLabel={t("confirm")}
      onSubmit={() => changeWithUndo("memory.confirm", select)}
    >
      <p>{t("confirmText")}</p>
    </FormDialog>
  );
}

export function ExpiryDialog({ select, count, current }: Props & { current?: string }) {
  const [expires, setExpires] = useState(true);
  const [day, setDay] = useState<LocalDay | undefined>(
    current && new Date(current) > new Date() ? localDay(new Date(current)) : dayFromToday(30),
  );

  async function save() {
    const expires_at = expires && day ? endOfDay(day).toISOString() : undefined;
    const reply = await change("memory.set_expiry", { ...select, expires_at });
    await announce(reply, expires_at ? "expiryChanged" : "didConfirm");
  }

  return (
    <FormDialog title={t("expiryTitle", { count })} canSubmit={!expires || !!day} onSubmit={save}>
      <div>
        <Choice radio="ending" label={t("expireOn")} checked={expires} onChange={() => setExpires(true)} />
        <Choice radio="ending" label={t("keep")} checked={!expires} onChange={() => setExpires(false)} />
      </div>
      {expires ? (
        <>
          <DayField label={t("lastDay")} hint={t("lastDayHint")} min={dayFromToday(0)} value={day} onChange={setDay} />
          <div className="chips">
            {[7, 30, 90, 365].map((days) => (
              <ToggleChip
                key={days}
                label={t("inDays", { count: days })}
                on={day === dayFromToday(days)}
                onClick={() => setDay(dayFromToday(days))}
              />
            ))}
          </div>
        </>
      ) : (
        <p className="muted">{t("confirmText")}</p>
      )}
    </FormDialog>
  );
}
