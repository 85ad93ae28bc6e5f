import type { MemoryDetails, Mention } from "../../api/protocol";
import { formatDate, formatEnd } from "../../i18n/format";
import { MentionLink } from "../Origin";
import { Capped } from "../../parts/Capped";
import { Section } from "../../parts/layout";
import { t } from "./text";

/** A line from what came before a memory, through it, to what came of it. */
export function Lineage({ details: { memory, sources, derived, replaces, replaced_by } }: { details: MemoryDetails }) {
  if (sources.length + derived.length + replaces.length === 0 && !replaced_by) return null;
  const from = formatDate(memory.observed_at ?? memory.created_at);
  const to = memory.valid_until ? formatEnd(memory.valid_until) : memory.retired_at && formatDate(memory.retired_at);
  return (
    <Section title={t("lineage")}>
      <ol className="lineage">
        <Step title={t("replaces")} mentions={replaces} />
        <Step title={t("builtOn")} mentions={sources} />
        <li data-current>
          <strong>{t("thisMemory")}</strong>
          <p className="hint">{to ? t("heldFromTo", { from, to }) : t("heldSince", { from })}</p>
        </li>
        <Step title={t("replacedBy")} mentions={replaced_by ? [replaced_by] : []} />
        <Step title={t("derived")} mentions={derived} />
      </ol>
    </Section>
  );
}

function Step({ title, mentions }: { title: string; mentions: Mention[] }) {
  if (mentions.length === 0) return null;
  return (
    <li>
      <h3>{title}</h3>
      <ul className="links">
        <Capped items={mentions} first={6}>
          {(mention) => (
            <li key={mention.id}>
              <MentionLink mention={mention} />
            </li>
          )}
        </Capped>
      </ul>
    </li>
  );
}
