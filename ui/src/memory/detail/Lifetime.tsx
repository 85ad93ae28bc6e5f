import { useIsOwner } from "../../api/connection";
import type { Memory } from "../../api/protocol";
import { formatDate, formatDaysAhead, formatMoment } from "../../i18n/format";
import { lifetime } from "../lifetime";
import { words } from "../text";
import { Button } from "../../parts/Button";
import { Fact, Facts, Section } from "../../parts/layout";
import { t } from "./text";

/** Each date that concerns a memory, with what happens on it. */
export function Lifetime({ memory, onChange }: { memory: Memory; onChange: (() => void) | false }) {
  const { state, expires_at, expiry, chosen_expiry, review_at, purge_at } = memory;
  const isActive = state === "active";
  const action = useIsOwner() && onChange && (
    <Button tone="link" onClick={onChange}>
      {t("setEnd")}
    </Button>
  );
  const hasEnded = !!expires_at && new Date(expires_at) <= new Date();
  const goesBeforeReview = !!purge_at && !!review_at && new Date(purge_at) < new Date(review_at);
  return (
    <Section title={lifetime("title")} action={action}>
      <Facts>
        {expires_at ? (
          <Fact name={lifetime(hasEnded ? "ended" : "ends")}>
            {formatMoment(expires_at)}
            {isActive && <p className="hint">{lifetime.or(`why.${expiry}`, "")}</p>}
          </Fact>
        ) : (
          <Fact name={lifetime("ends")}>{(isActive || !purge_at) && lifetime("noEnd")}</Fact>
        )}
        <Fact name={lifetime("setDate")}>{expiry !== "chosen" && chosen_expiry && formatMoment(chosen_expiry)}</Fact>
        {purge_at && (
          <Fact name={lifetime("deleted")}>
            {new Date(purge_at) > new Date() ? formatDate(purge_at) : formatDaysAhead(purge_at)}
            <p className="hint">{lifetime("deletedHint")}</p>
          </Fact>
        )}
        {isActive && review_at && !goesBeforeReview && (
          <Fact name={words("field.review_at")}>
            {formatDate(review_at)}
            <p className="hint">{lifetime("reviewHint")}</p>
          </Fact>
        )}
      </Facts>
    </Section>
  );
}
