// What suggests that a memory is out of date. Agents still get it, so nothing here is an alarm.
import { CalendarX, FileX } from "lucide-react";
import type { Memory } from "../api/protocol";
import { catalogue } from "../i18n/catalogue";
import { formatEnd } from "../i18n/format";
import { Badge } from "../parts/Badge";
import { Notice } from "../parts/Notice";

const t = catalogue("staleness", {
  passed: ["Date has passed", "Termin vorbei"],
  missing_one: ["Path missing", "Pfad fehlt"],
  missing_other: ["Paths missing", "Pfade fehlen"],
  passedText: [
    "The time that this is about is over (until {{end}}), so it may no longer be true.",
    "Die Zeit, um die es geht, ist vorbei (bis {{end}}). Vielleicht stimmt das nicht mehr.",
  ],
  missingText_one: [
    "It names a path that the project’s folder no longer has: {{paths}}",
    "Sie nennt einen Pfad, den es im Projektordner nicht mehr gibt: {{paths}}",
  ],
  missingText_other: [
    "It names paths that the project’s folder no longer has: {{paths}}",
    "Sie nennt Pfade, die es im Projektordner nicht mehr gibt: {{paths}}",
  ],
});

export function StaleMarks({ memory: { passed, missing_paths = [] } }: { memory: Memory }) {
  return (
    <>
      {passed && <Badge text={t("passed")} icon={CalendarX} />}
      {missing_paths.length > 0 && <Badge text={t("missing", { count: missing_paths.length })} icon={FileX} />}
    </>
  );
}

export function StaleNotices({ memory: { passed, valid_until, missing_paths = [] } }: { memory: Memory }) {
  return (
    <>
      {passed && valid_until && <Notice icon={CalendarX}>{t("passedText", { end: formatEnd(valid_until) })}</Notice>}
      {missing_paths.length > 0 && (
        <Notice icon={FileX}>
          <span className="source-name">
            {t("missingText", { count: missing_paths.length, paths: missing_paths.join(", ") })}
          </span>
        </Notice>
      )}
    </>
  );
}
