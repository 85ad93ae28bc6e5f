import { useEffect, useId, useRef } from "react";
import type { Memory } from "../../api/protocol";
import { rowText } from "../../memory/describe";
import { endLabel } from "../../memory/lifetime";
import { Badge } from "../../parts/Badge";
import { SafeText } from "../../parts/SafeText";
import { markOf, shortEnd, shortSource } from "./describe";
import { watchForDrag } from "./dragging";
import { LineEditor } from "./LineEditor";
import { LineTools } from "./LineTools";
import { type Cursor, isAt, usePage } from "./page";

/** Unlike a field or a dialog, these give up the focus to the current line. */
const YIELDS_FOCUS = "body, main, [data-action], .about-line-text";

interface Props {
  memory: Memory;
  under: Cursor["under"];
  /** Tab stops at the first line of a list. The arrows reach the others. */
  first: boolean;
}

function Line({ memory, under, first }: Props) {
  const { about, cursor, setCursor, drafts, setDrafts } = usePage();
  const place = { id: memory.id, under };
  const current = isAt(cursor, place);
  const draft = drafts.find((candidate) => isAt(candidate, place));
  const editing = !!draft;
  const mark = markOf(memory, about);
  const facts = useId();

  // The focus comes back after a correction, and follows the line to another topic.
  const text = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (current && !editing && document.activeElement?.matches(YIELDS_FOCUS)) text.current?.focus();
  }, [current, editing]);

  /** Other corrections stay open only if something was typed in them. */
  const correct = () =>
    setDrafts((all) => [
      ...all.filter((other) => other.text !== other.was && !isAt(other, place)),
      { ...place, was: memory.text, text: memory.text },
    ]);
  const point = () => current || setCursor(place);

  if (draft) {
    return (
      <li className="about-editor" onFocus={point}>
        <LineEditor memory={memory} draft={draft} />
      </li>
    );
  }
  return (
    <li className="about-line" data-current={current || undefined} onFocus={point} onPointerDown={point}>
      <button
        ref={text}
        type="button"
        className="about-line-text"
        data-dimmed={memory.paused || undefined}
        tabIndex={current || first ? 0 : -1}
        aria-describedby={facts}
        onPointerDown={(event) => watchForDrag(event, memory)}
        onClick={correct}
      >
        <SafeText text={rowText(memory)} oneLine />
      </button>
      <span id={facts} className="about-line-facts" title={endLabel(memory)?.text}>
        <span className="truncate">{shortSource(memory)}</span>
        {mark ? <Badge {...mark} /> : <span>· {shortEnd(memory)}</span>}
      </span>
      <LineTools memory={memory} current={current} correct={correct} refocus={() => text.current?.focus()} />
    </li>
  );
}

export function Lines({ memories, under = "topic" }: { memories: Memory[]; under?: Cursor["under"] }) {
  return (
    <ul className="about-lines">
      {memories.map((memory, index) => (
        <Line key={memory.id} memory={memory} under={under} first={index === 0} />
      ))}
    </ul>
  );
}
