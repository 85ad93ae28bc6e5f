import { BellRing } from "lucide-react";
import type { PrivacyRequest } from "../../api/protocol";
import { formatDate } from "../../i18n/format";
import { Notice } from "../../parts/Notice";
import { t } from "./text";

/** Whom the officer has yet to tell. Mempane itself sends nothing. */
export function Reminders({ request: { reminders, announce_by } }: { request: PrivacyRequest }) {
  return reminders.map((reminder) => (
    <Notice key={reminder} icon={BellRing}>
      {t.or(`reminder.${reminder}`, reminder, { day: formatDate(announce_by) })}
    </Notice>
  ));
}
