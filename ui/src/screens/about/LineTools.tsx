import { DropdownMenu } from "radix-ui";
import { useState } from "react";
import { type Bindings, useActions } from "../../actions/bindings";
import { GuardedButton } from "../../actions/GuardedButton";
import { chordName } from "../../actions/keys";
import { type ActionId, actionName, actions } from "../../actions/table";
import type { Memory } from "../../api/protocol";
import { keysOf } from "../../lib/collections";
import { changeWithUndo } from "../../memory/commands";
import { resumesInVain } from "../../memory/describe";
import { Button } from "../../parts/Button";
import { MenuChoices } from "../../parts/Menu";
import { attempt } from "../../parts/toasts";
import { confirmLine, deleteLine, moveLine } from "./commands";
import { topicName } from "./describe";
import { neighbour } from "./lineFocus";
import { usePage } from "./page";

interface Props {
  memory: Memory;
  current: boolean;
  correct: () => void;
  refocus: () => void;
}

/** A line's buttons. Their keys work while it is the current one. */
export function LineTools({ memory, current, correct, refocus }: Props) {
  const { topics } = usePage();
  const [choosing, setChoosing] = useState(false);
  const pause = memory.paused ? "memory.resume" : "memory.pause";
  const tools: Bindings = {
    "memory.confirm": !memory.confirmed && (() => confirmLine(memory)),
    "memory.correct": correct,
    [pause]: !resumesInVain(memory) && (() => changeWithUndo(pause, { ids: [memory.id] })),
    "memory.topic": () => setChoosing(true),
    "memory.delete": () => {
      const next = neighbour();
      return deleteLine(memory, () => next?.focus());
    },
  };
  useActions(current ? tools : {});

  const look = (id: ActionId) => ({
    tone: "quiet" as const,
    icon: actions[id].icon,
    label: actionName(id),
    title: `${actionName(id)} (${chordName(actions[id].keys?.[0] ?? "")})`,
    tabIndex: current ? 0 : -1,
  });
  const topicMenu = (
    <DropdownMenu.Root key="topic" modal={false} open={choosing} onOpenChange={setChoosing}>
      <DropdownMenu.Trigger asChild>
        <Button {...look("memory.topic")} />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className="menu"
          align="end"
          sideOffset={4}
          collisionPadding={8}
          onCloseAutoFocus={(event) => {
            event.preventDefault();
            if (document.activeElement === document.body) refocus();
          }}
        >
          <MenuChoices
            options={[...topics, ""].map((value) => ({ value, label: topicName(value) }))}
            value={memory.category ?? ""}
            onChange={(topic) => void attempt(() => moveLine(memory, topic || undefined))}
          />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
  return (
    <span className="about-line-tools" data-open={choosing || undefined}>
      {keysOf(tools).map((id) => {
        const run = tools[id];
        return id === "memory.topic" ? topicMenu : run && <GuardedButton key={id} {...look(id)} run={run} />;
      })}
    </span>
  );
}
