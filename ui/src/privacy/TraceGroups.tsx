import { useIsOwner } from "../api/connection";
import type { PersonRecord, Trace } from "../api/protocol";
import { formatNumber } from "../i18n/format";
import { MentionLink } from "../memory/Origin";
import { Button } from "../parts/Button";
import { Capped } from "../parts/Capped";
import { Section } from "../parts/layout";
import { tagMemories } from "./PersonDialogs";
import { t } from "./personText";
import { RulingButtons, type SaveRuling } from "./RulingButtons";
import { grouped } from "./traces";
import { TraceText } from "./TraceText";

const lacksTag = ({ holder, link, whose }: Trace) =>
  holder === "memory" && whose === "theirs" && (link === "mention" || link === "weak");

interface Props {
  traces: Trace[];
  saveRuling: SaveRuling;
  /** Offers to tag the memories that only mention them. */
  person?: PersonRecord;
}

/** What was found about a person, with what still needs a ruling first. */
export function TraceGroups({ traces, saveRuling, person }: Props) {
  const isOwner = useIsOwner();
  return (
    <div className="trace-groups" tabIndex={-1}>
      {grouped(traces).map(([group, members]) => {
        const untagged = members.filter(lacksTag);
        const hint = t.or(`group.${group}.hint`, "");
        const tagButton = isOwner && person && untagged.length > 0 && (
          <Button tone="link" onClick={() => tagMemories(person, untagged)}>
            {t("tagThese")}
          </Button>
        );
        return (
          <Section key={group} title={`${t(`group.${group}`)} (${formatNumber(members.length)})`} action={tagButton}>
            {hint && <p className="hint">{hint}</p>}
            <ul className="excerpts traces" data-group={group}>
              <Capped items={members} first={10}>
                {(trace) => (
                  <li key={`${trace.holder}/${trace.id}`} tabIndex={-1}>
                    <TraceText trace={trace}>
                      {trace.holder === "memory" ? <MentionLink mention={trace} /> : undefined}
                    </TraceText>
                    {isOwner && <RulingButtons trace={trace} save={saveRuling} />}
                  </li>
                )}
              </Capped>
            </ul>
          </Section>
        );
      })}
    </div>
  );
}
