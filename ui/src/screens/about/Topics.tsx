import { Lock } from "lucide-react";
import { useState } from "react";
import { chordName } from "../../actions/keys";
import { actions } from "../../actions/table";
import { useNoneConnected } from "../../agent/useNoneConnected";
import type { Topic } from "../../api/protocol";
import { dotted, formatList, formatNumber } from "../../i18n/format";
import { reveal } from "../../lib/text";
import { ModelOffer, useModelStatus } from "../../model/ModelOffer";
import { navigate } from "../../navigation/route";
import { Button } from "../../parts/Button";
import { Block, useDropTarget } from "./Block";
import { topicName } from "./describe";
import { Lines } from "./Lines";
import { usePage } from "./page";
import { t } from "./text";
import { TopicIcon } from "./TopicIcon";

const FIRST_LINES = 6;

/** A topic unfolds by itself when the current line, just added or moved, is among those that it hides. */
function useFold({ memories }: Topic, shownFolded: number) {
  const { cursor, setCursor } = usePage();
  const [open, setOpen] = useState(false);
  const hasCursor = cursor?.under === "topic" && memories.slice(shownFolded).some(({ id }) => id === cursor.id);
  if (hasCursor && !open) setOpen(true);
  function toggle() {
    if (hasCursor) setCursor(undefined);
    setOpen(!open);
  }
  return { open, toggle };
}

/** The service sends only so many lines of a topic. */
function Rest({ topic: { name, count, memories } }: { topic: Topic }) {
  const { project } = usePage().about;
  if (count <= memories.length) return null;
  return (
    <Button tone="link" onClick={() => navigate({ screen: "memories", project, filter: { category: name } })}>
      {t("restInMemories", { count: count - memories.length })}
    </Button>
  );
}

function FirstLines({ topic, first }: { topic: Topic; first: number }) {
  const { setCursor } = usePage();
  const { open } = useFold(topic, first);
  // A button in place of a single line would save no room.
  const firstHidden = open || topic.memories.length <= first + 1 ? undefined : topic.memories[first];
  return (
    <>
      <Lines memories={firstHidden ? topic.memories.slice(0, first) : topic.memories} />
      {firstHidden ? (
        <Button tone="link" onClick={() => setCursor({ id: firstHidden.id, under: "topic" })}>
          {t("showMore", { count: topic.memories.length - first })}
        </Button>
      ) : (
        <Rest topic={topic} />
      )}
    </>
  );
}

export function OpenTopic({ topic }: { topic: Topic }) {
  const allRules = topic.memories.every(({ rule, withheld }) => rule && !withheld);
  return (
    <Block
      icon={<TopicIcon topic={topic.name} />}
      title={topicName(topic.name)}
      note={allRules ? t("inEveryChat") : formatNumber(topic.count)}
      topic={topic.name}
    >
      <FirstLines topic={topic} first={FIRST_LINES} />
    </Block>
  );
}

export function Unfiled({ topic }: { topic: Topic }) {
  const model = useModelStatus();
  const note = t("unfiledNote", { key: chordName(actions["memory.topic"].keys?.[0] ?? "") });
  return (
    <Block icon={<TopicIcon topic={undefined} />} title={t("unfiled")} note={note} topic="">
      {model && model.state !== "ready" && topic.count > FIRST_LINES && (
        <div className="about-offer">
          <p className="muted">{t("sortByMeaning")}</p>
          <ModelOffer />
        </div>
      )}
      <FirstLines topic={topic} first={2 * FIRST_LINES} />
    </Block>
  );
}

export function PrivateTopics({ topics }: { topics: Topic[] }) {
  const noneConnected = useNoneConnected();
  if (topics.length === 0) return null;
  return (
    <Block icon={<Lock />} title={t("private")}>
      {noneConnected && <p className="about-note muted">{t("privateOnceConnected")}</p>}
      {topics.map((topic) => (
        <PrivateTopic key={topic.name} topic={topic} anyConnected={noneConnected === false} />
      ))}
    </Block>
  );
}

function whoMaySee({ seen_by = [], count }: Topic): string {
  const names = seen_by.map(({ name, memories }) =>
    memories < count ? t("seesSome", { name, count: memories }) : reveal(name),
  );
  return names.length > 0 ? t("seenBy", { names: formatList(names) }) : t("seenByNobody");
}

function PrivateTopic({ topic, anyConnected }: { topic: Topic; anyConnected: boolean }) {
  const { open, toggle } = useFold(topic, 0);
  return (
    <div className="about-private" {...useDropTarget(topic.name)}>
      <button type="button" className="about-row" aria-expanded={open} onClick={toggle}>
        <TopicIcon topic={topic.name} />
        <span className="grow">
          {topicName(topic.name)} {anyConnected && <span className="hint">{whoMaySee(topic)}</span>}
        </span>
        <span className="hint">{dotted(t("things", { count: topic.count }), t(open ? "hide" : "show"))}</span>
      </button>
      {open && <Lines memories={topic.memories} />}
      {open && <Rest topic={topic} />}
    </div>
  );
}
