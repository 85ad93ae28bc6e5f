import { ActionButton } from "../../actions/ActionButton";
import { useProjects } from "../../api/hooks";
import type { Memory, ReviewItem } from "../../api/protocol";
import { common } from "../../i18n/common";
import { sourceSentence } from "../../memory/describe";
import { words } from "../../memory/text";
import { Badge } from "../../parts/Badge";
import { Notice } from "../../parts/Notice";
import { projectNameIn } from "../../project/names";
import { decide } from "./decide";
import { Members, useTicks } from "./Members";
import { t } from "./text";

/** Orders that were confirmed before there were rules. One decision settles them all, and erases none. */
export function RulesDetail({ item }: { item: ReviewItem }) {
  const project = projectNameIn(useProjects(), item.project);
  const ticks = useTicks(item);
  const count = item.memories.length;
  const doubtful = new Set(item.unticked);
  function note(memory: Memory) {
    if (!doubtful.has(memory.id)) return sourceSentence(memory);
    if (memory.source.type === "external") return <Badge text={words("source.external")} tone="attention" />;
    return <Badge text={t("group.suspicious")} tone="danger" />;
  }
  return (
    <>
      <div className="badges">
        <Badge text={t("type.rules")} tone="attention" />
        {project && <Badge text={project} />}
      </div>
      <h2 className="detail-text">{common("memories", { count })}</h2>
      <Notice tone="attention" title={t("whyHere")}>
        {t("rules.why", { count })} {doubtful.size > 0 && t("rules.doubtful", { count: doubtful.size })}
      </Notice>
      <div className="buttons">
        <ActionButton
          action="review.makeRules"
          disabled={ticks.ticked.length === 0}
          run={() => decide([{ ...item, memories: ticks.ticked, partial: true }], "approve")}
        />
        <ActionButton action="review.keepNotes" run={() => decide([item], "reject")} />
      </div>
      <p className="hint">{t("effect.rules")}</p>
      <Members item={item} ticks={ticks} note={note} />
    </>
  );
}
