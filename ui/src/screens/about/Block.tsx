import { type ReactNode, useSyncExternalStore } from "react";
import { drag } from "./dragging";

/** Makes an element a place to drop a line on. */
export function useDropTarget(topic: string | undefined) {
  const over = useSyncExternalStore(drag.subscribe, () => topic !== undefined && drag.get()?.over === topic);
  return { "data-topic": topic, "data-over": over || undefined };
}

interface Props {
  icon: ReactNode;
  title: string;
  note?: string;
  /** A line that is dropped here goes to this topic. */
  topic?: string;
  children: ReactNode;
}

/** A heading of the page, with what is under it. */
export function Block({ icon, title, note, topic, children }: Props) {
  return (
    <div className="about-block" {...useDropTarget(topic)}>
      <div className="about-block-head">
        <span className="about-icon">{icon}</span>
        <h2 className="truncate">{title}</h2>
        <span className="hint count">{note}</span>
      </div>
      {children}
    </div>
  );
}
