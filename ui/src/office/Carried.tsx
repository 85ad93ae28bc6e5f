import type { PersonRecord } from "../api/protocol";
import { dotted } from "../i18n/format";
import { Notice } from "../parts/Notice";
import { SafeText } from "../parts/SafeText";
import { t } from "./text";

interface Props {
  name: string | undefined;
  /** Missing for a person who has none yet. */
  record: PersonRecord | undefined;
  typed: string[];
}

/** All that a request tells the computers about its person. */
export function Carried({ name, record, typed }: Props) {
  const carried = new Set([name, ...(record?.aliases ?? []), record?.external_id, ...typed]);
  return (
    <Notice title={t("carries")}>
      <SafeText text={dotted(...carried)} />
    </Notice>
  );
}
