import "./review.css";
import type { ReactNode } from "react";
import { useProjects, useRpc } from "../../api/hooks";
import type { Memory, ReviewItem } from "../../api/protocol";
import { isInFile, StillInFileNotice } from "../../files/InFile";
import { dotted, formatDate, formatMoment } from "../../i18n/format";
import { reveal } from "../../lib/text";
import { categoryName } from "../../memory/categories";
import { RelatedMemories } from "../../memory/CleanUp";
import { actorName, pausedLabel, sourceLabel } from "../../memory/describe";
import { MemoryText, Origin } from "../../memory/Origin";
import { QuoteNotice } from "../../memory/Quote";
import { ReasonList, textSpans } from "../../memory/Reasons";
import { words } from "../../memory/text";
import { navigate } from "../../navigation/route";
import { Badge } from "../../parts/Badge";
import { Button } from "../../parts/Button";
import { Fact, Facts, Section } from "../../parts/layout";
import { Notice } from "../../parts/Notice";
import { SafeText, TextDiff } from "../../parts/SafeText";
import { projectNameIn } from "../../project/names";
import { Decisions } from "./Decisions";
import { changedFields, questionOf, senderOf, staysPaused } from "./describe";
import { t } from "./text";

/** Children offer more decisions. */
export function ReviewDetail({ item, children }: { item: ReviewItem; children?: ReactNode }) {
  const { type, proposed, current } = item;
  const suspicious = item.group === "suspicious";
  const isProposal = type === "write" || type === "conflict" || type === "edit";
  const isBackInFile = questionOf(item) === "back_in_file";
  const raisedBy = isProposal ? senderOf(item).name : actorName(item.actor, item.actor_name);
  const [currentTitle, proposedTitle] = sideTitles(item);
  const project = projectNameIn(useProjects(), item.project);
  const sameSource = useRpc(
    "memory.related",
    proposed.source.ref && type !== "edit" ? { id: proposed.id } : undefined,
  ).data?.groups.find(({ relation }) => relation === "source");
  const edited = type === "edit" ? current.find(({ id }) => id === proposed.id) : undefined;
  const replaced = current.filter(({ id }) => id !== proposed.id);
  return (
    <>
      <div className="badges">
        <Badge text={t.word("type", isBackInFile ? "back_in_file" : type)} tone={suspicious ? "danger" : "attention"} />
        {staysPaused(item) && <Badge {...pausedLabel()} />}
        <Badge text={words.word("kind", proposed.kind)} />
        {proposed.category && <Badge text={reveal(categoryName(proposed.category))} />}
        {project && <Badge text={project} />}
      </div>
      <MemoryText text={proposed.text} spans={textSpans(item.reasons)} />
      <Notice tone={suspicious ? "danger" : "attention"} title={t(isProposal ? "whyHeld" : "whyHere")}>
        <ReasonList reasons={item.reasons} />
      </Notice>
      {proposed.withheld && isInFile(proposed) && <StillInFileNotice memory={proposed} />}
      {edited && <Changes before={edited} after={proposed} />}
      {replaced.length > 0 && (
        <div className="side-by-side">
          <div className="stack">
            {replaced.map((memory) => (
              <Side key={memory.id} title={currentTitle} memory={memory} />
            ))}
          </div>
          <Side title={proposedTitle} memory={proposed} />
        </div>
      )}
      <Decisions item={item} />
      {children}
      <QuoteNotice memory={proposed} />
      <Origin memory={proposed}>
        <Fact name={t("raisedBy")}>{dotted(raisedBy, formatMoment(item.created_at))}</Fact>
      </Origin>
      {proposed.state !== "pending" && (
        <Button
          tone="link"
          onClick={() => navigate({ screen: "memories", project: item.project, memory: proposed.id })}
        >
          {t("openMemory")}
        </Button>
      )}
      {sameSource && (
        <Section title={words("relation.source")}>
          <RelatedMemories group={sameSource} brief />
        </Section>
      )}
    </>
  );
}

function sideTitles(item: ReviewItem): [current: string, proposed: string] {
  if (questionOf(item) === "same_key") {
    return item.proposed.state === "superseded" ? [t("inForce"), t("theOther")] : [t("theOther"), t("inForce")];
  }
  return item.type === "contradiction" ? [t("older"), t("newer")] : [t("inForce"), t("proposed")];
}

function Changes({ before, after }: { before: Memory; after: Memory }) {
  const fields = changedFields(before, after);
  return (
    <div className="box">
      <h2>{t("changes")}</h2>
      {before.text !== after.text && <TextDiff before={before.text} after={after.text} />}
      {fields.length > 0 && (
        <Facts>
          {fields.map(({ name, was, becomes }) => (
            <Fact key={name} name={name}>
              <del>{was}</del> <ins>{becomes}</ins>
            </Fact>
          ))}
        </Facts>
      )}
    </div>
  );
}

function Side({ title, memory }: { title: string; memory: Memory }) {
  return (
    <div className="box grow">
      <h2>{title}</h2>
      <SafeText text={memory.text} />
      <p className="hint">{dotted(sourceLabel(memory).text, formatDate(memory.updated_at))}</p>
    </div>
  );
}
