import type { ReactNode } from "react";
import type { Filter, Memory, Mention, Span } from "../api/protocol";
import { FileFacts } from "../files/InFile";
import { common } from "../i18n/common";
import { formatPercent } from "../i18n/format";
import { navigate } from "../navigation/route";
import { Button } from "../parts/Button";
import { Fact, Facts, Section } from "../parts/layout";
import { SafeText } from "../parts/SafeText";
import { personName, sourceSentence } from "./describe";
import { sessionName } from "./sessionName";
import { words } from "./text";

const LONG_TEXT = 400;

/** The text at the head of a detail pane. */
export function MemoryText({ text, spans }: { text: string; spans?: Span[] }) {
  return (
    <p className="detail-text" data-long={text.length > LONG_TEXT || undefined}>
      <SafeText text={text} spans={spans} />
    </p>
  );
}

export function MentionLink({ mention }: { mention: Mention }) {
  return (
    <Button tone="link" onClick={() => navigate({ screen: "memories", project: mention.project, memory: mention.id })}>
      <SafeText text={mention.text} oneLine />
    </Button>
  );
}

/** Where a memory came from and whom it is about. Children add more facts. */
export function Origin({ memory, children }: { memory: Memory; children?: ReactNode }) {
  const { source, session, subjects, purpose, confidence, tags, key } = memory;
  const link = (text: string, filter: Filter, id = text) => (
    <Button
      key={id}
      tone="link"
      onClick={() => navigate({ screen: "memories", project: memory.project, filter, filterName: text })}
    >
      <SafeText text={text} oneLine />
    </Button>
  );
  return (
    <Section title={words("origin")}>
      <Facts>
        <Fact name={words("field.source")}>{sourceSentence(memory)}</Fact>
        <Fact name={words("field.reference")}>
          {source.ref && !memory.product && source.ref !== memory.file?.path && <SafeText text={source.ref} />}
        </Fact>
        {memory.file && <FileFacts file={memory.file} />}
        <Fact name={words("field.confidence")}>{confidence !== undefined && formatPercent(confidence)}</Fact>
        <Fact name={common("session")}>{session && link(sessionName(session), { session })}</Fact>
        <Fact name={words("field.subjects")}>
          {subjects.length === 0 ? (
            words("noPerson")
          ) : (
            <span className="inline-links">
              {subjects.map((person) => link(personName(person), { subject: person.id }, person.id))}
            </span>
          )}
        </Fact>
        <Fact name={words("field.purpose")}>{purpose && <SafeText text={purpose} />}</Fact>
        <Fact name={words("field.tags")}>
          {tags.length > 0 && <span className="inline-links">{tags.map((tag) => link(tag, { tag }))}</span>}
        </Fact>
        <Fact name={words("field.key")}>{key && link(key, { key })}</Fact>
        {children}
      </Facts>
    </Section>
  );
}
