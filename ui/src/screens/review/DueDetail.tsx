import { ArrowUpRight } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import { ActionButton } from "../../actions/ActionButton";
import { useIsOwner } from "../../api/connection";
import { useProjects, useRpc } from "../../api/hooks";
import type { Decision, Memory, ReviewItem } from "../../api/protocol";
import { common } from "../../i18n/common";
import { dotted } from "../../i18n/format";
import { toggled } from "../../lib/collections";
import { personName, rowText } from "../../memory/describe";
import { endLabel } from "../../memory/lifetime";
import { reasonText } from "../../memory/reasonText";
import { navigate } from "../../navigation/route";
import { Badge } from "../../parts/Badge";
import { Button } from "../../parts/Button";
import { openDialog } from "../../parts/dialogs";
import { Section } from "../../parts/layout";
import { Notice } from "../../parts/Notice";
import { SafeText } from "../../parts/SafeText";
import { projectNameIn } from "../../project/names";
import { decide, EditDialog } from "./decide";
import { questionOf } from "./describe";
import { t } from "./text";

/** As many as an item brings along. */
const PAGE = 200;

/** Memories that are due for one reason. The ticked ones are decided, and the others stay in the item. */
export function DueDetail({ item }: { item: ReviewItem }) {
  const isOwner = useIsOwner();
  const projects = useProjects();
  const project = projectNameIn(projects, item.project);
  const [unticked, setUnticked] = useState<string[]>([]);
  const [pages, setPages] = useState(1);
  const skipped = new Set(unticked);
  const ticked = item.memories.filter((id) => !skipped.has(id));
  const count = item.memories.length;
  const allTicked = ticked.length === count;
  const aboutOthers = questionOf(item) === "about_others";

  const answer = (decision: Decision) => ({
    disabled: ticked.length === 0,
    run: () => decide([allTicked ? item : { ...item, memories: ticked, partial: true }], decision),
  });
  const member = (memory: Memory) => (
    <Member
      key={memory.id}
      memory={memory}
      origin={
        aboutOthers && dotted(projectNameIn(projects, memory.project), memory.subjects.map(personName).join(", "))
      }
      ticked={!skipped.has(memory.id)}
      onTick={(on) => setUnticked(toggled(unticked, memory.id, !on))}
    />
  );
  const tickEvery = isOwner && count > 1 && (
    <ActionButton
      action={allTicked ? "review.tickNone" : "review.tickAll"}
      tone="quiet"
      run={() => setUnticked(allTicked ? item.memories : [])}
    />
  );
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
      <Section title={isOwner ? t("ticked", { ticked: ticked.length, count }) : t("members")} action={tickEvery}>
        <ul className="excerpts members">
          {item.members?.map(member)}
          {Array.from({ length: pages - 1 }, (_, n) => (
            <LaterMembers key={n} ids={item.memories.slice((n + 1) * PAGE, (n + 2) * PAGE)} member={member} />
          ))}
          {count > pages * PAGE && (
            <li>
              <Button tone="link" onClick={() => setPages(pages + 1)}>
                {common("andMore", { count: count - pages * PAGE })}
              </Button>
            </li>
          )}
        </ul>
      </Section>
    </>
  );
}

function LaterMembers({ ids, member }: { ids: string[]; member: (memory: Memory) => ReactNode }) {
  return useRpc("memory.list", ids.length > 0 ? { ids, limit: PAGE } : undefined).data?.items.map(member);
}

interface MemberProps {
  memory: Memory;
  origin: string | false;
  ticked: boolean;
  onTick: (ticked: boolean) => void;
}

function Member({ memory, origin, ticked, onTick }: MemberProps) {
  const { id, project } = memory;
  const textId = useId();
  return (
    <li>
      {useIsOwner() && (
        <label className="choice">
          <input
            type="checkbox"
            aria-labelledby={textId}
            checked={ticked}
            onChange={(event) => onTick(event.target.checked)}
          />
        </label>
      )}
      <div className="grow">
        <p id={textId}>
          <SafeText text={rowText(memory)} oneLine />
        </p>
        <p className="hint">{dotted(origin, endLabel(memory)?.text)}</p>
      </div>
      <Button
        tone="quiet"
        icon={ArrowUpRight}
        label={t("openMemory")}
        aria-describedby={textId}
        onClick={() => navigate({ screen: "memories", project, memory: id })}
      />
    </li>
  );
}
