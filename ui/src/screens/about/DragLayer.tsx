import { useStore } from "../../lib/store";
import { SafeText } from "../../parts/SafeText";
import { topicName } from "./describe";
import { drag } from "./dragging";
import { usePage } from "./page";
import { t } from "./text";
import { TopicIcon } from "./TopicIcon";

/** The line under the pointer, and every topic within reach: also those that are empty or scrolled away. */
export function DragLayer() {
  const { topics } = usePage();
  const dragged = useStore(drag);
  if (!dragged) return null;
  return (
    <>
      <div className="about-tray">
        <strong>{t("dropOn")}</strong>
        <div className="chips">
          {topics.map((topic) => (
            <span key={topic} className="chip" data-topic={topic} data-on={dragged.over === topic || undefined}>
              <TopicIcon topic={topic} />
              {topicName(topic)}
            </span>
          ))}
        </div>
      </div>
      <div className="about-dragged truncate" style={{ left: dragged.x + 12, top: dragged.y + 8 }}>
        <SafeText text={dragged.text} oneLine />
      </div>
    </>
  );
}
