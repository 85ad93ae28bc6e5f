import { ActionButton } from "../../actions/ActionButton";
import { useProjects } from "../../api/hooks";
import type { Decision, Memory, ReviewItem } from "../../api/protocol";
import { common } from "../../i18n/common";
import { dotted } from "../../i18n/format";
import { personName } from "../../memory/describe";
import { endLabel } from "../../memory/lifetime";
import { reasonText } from "../../memory/reasonText";
import { Badge } from "../../parts/Badge";
import { openDialog } from "../../parts/dialogs";
import { Notice } from "../../parts/Notice";
import { projectNameIn } from "../../project/names";
import { decide, EditDialog } from "./decide";
import { questionOf } from "./describe";
import { Members, useTicks } from "./Members";
import { t } from "./text";

/** Memories that are due for one reason. The ticked ones are decided, and the others stay in the item. */
export function DueDetail({ item }: { item: ReviewItem }) {
  const projects = useProjects();
  const project = projectNameIn(projects, item.project);
  const ticks = useTicks(item);
  const count = item.memories.length;
  const aboutOthers = questionOf(item) === "about_others";

  const answer = (decision: Decision) => ({
    disabled: ticks.ticked.length === 0,
    run: () => decide([ticks.all ? item : { ...item, memories: ticks.ticked, partial: true }], decision),
  });
  const origin = (memory: Memory) =>
    aboutOthers && dotted(projectNameIn(projects, memory.project), memory.subjects.map(personName).join(", "));
  return (
    <>
      <div className="badges">
        <Badge text={t("type.due")} tone="attention" />
        {!aboutOthers && project && <Badge text={project} />}
      </div>
      <h2 className="detail-text">{common("memories", { count })}</h2>
      <Notice tone="attention" title={t("whyHere")}>
        {item.reasons.map((reason) => t.or(`due.${reason.rule}`, reasonText(reason), { count })).join(" ")}
      </Notice>
      <div className="buttons">
        <ActionButton action={aboutOthers ? "review.leave" : "review.keep"} {...answer("approve")} />
        {!aboutOthers && <ActionButton action="review.archive" {...answer("archive")} />}
        <ActionButton action="review.delete" {...answer("reject")} />
        {!aboutOthers && count === 1 && (
          <ActionButton action="review.edit" run={() => openDialog(<EditDialog item={item} />)} />
        )}
      </div>
      <p className="hint">{t.or(`effect.${item.reasons[0]?.rule}`, t("effect.due"))}</p>
      <Members item={item} ticks={ticks} note={(memory) => dotted(origin(memory), endLabel(memory)?.text)} />
    </>
  );
}
