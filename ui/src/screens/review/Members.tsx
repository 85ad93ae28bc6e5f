import { ArrowUpRight } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import { ActionButton } from "../../actions/ActionButton";
import { useIsOwner } from "../../api/connection";
import { useRpc } from "../../api/hooks";
import type { Memory, ReviewItem } from "../../api/protocol";
import { common } from "../../i18n/common";
import { toggled } from "../../lib/collections";
import { rowText } from "../../memory/describe";
import { navigate } from "../../navigation/route";
import { Button } from "../../parts/Button";
import { Section } from "../../parts/layout";
import { SafeText } from "../../parts/SafeText";
import { t } from "./text";

/** As many as an item brings along. */
const PAGE = 200;

/** It goes by ids, because only some of an item's memories are loaded. */
export function useTicks(item: ReviewItem) {
  const [unticked, setUnticked] = useState(item.unticked ?? []);
  const skipped = new Set(unticked);
  const ticked = item.memories.filter((id) => !skipped.has(id));
  return {
    ticked,
    all: ticked.length === item.memories.length,
    has: (id: string) => !skipped.has(id),
    set: (id: string, on: boolean) => setUnticked(toggled(unticked, id, !on)),
    setAll: (on: boolean) => setUnticked(on ? [] : item.memories),
  };
}

interface Props {
  item: ReviewItem;
  ticks: ReturnType<typeof useTicks>;
  /** The line under a memory's text. */
  note: (memory: Memory) => ReactNode;
}

/** The memories of an item that is about several, each with a tick. */
export function Members({ item, ticks, note }: Props) {
  const isOwner = useIsOwner();
  const [pages, setPages] = useState(1);
  const count = item.memories.length;
  const member = (memory: Memory) => (
    <Member
      key={memory.id}
      memory={memory}
      // An order could hide in a rule's second line.
      whole={item.type === "rules"}
      note={note(memory)}
      ticked={ticks.has(memory.id)}
      onTick={(on) => ticks.set(memory.id, on)}
    />
  );
  const tickEvery = isOwner && count > 1 && (
    <ActionButton
      action={ticks.all ? "review.tickNone" : "review.tickAll"}
      tone="quiet"
      run={() => ticks.setAll(!ticks.all)}
    />
  );
  return (
    <Section title={isOwner ? t("ticked", { ticked: ticks.ticked.length, count }) : t("members")} action={tickEvery}>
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
  );
}

function LaterMembers({ ids, member }: { ids: string[]; member: (memory: Memory) => ReactNode }) {
  return useRpc("memory.list", ids.length > 0 ? { ids, limit: PAGE } : undefined).data?.items.map(member);
}

interface MemberProps {
  memory: Memory;
  whole: boolean;
  note: ReactNode;
  ticked: boolean;
  onTick: (ticked: boolean) => void;
}

function Member({ memory, whole, note, ticked, onTick }: MemberProps) {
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
        <p id={textId}>{whole ? <SafeText text={memory.text} /> : <SafeText text={rowText(memory)} oneLine />}</p>
        <p className="hint">{note}</p>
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
