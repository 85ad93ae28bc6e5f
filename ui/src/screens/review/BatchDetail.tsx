import "./review.css";
import { X } from "lucide-react";
import { useId } from "react";
import { ActionButton } from "../../actions/ActionButton";
import { GuardedButton } from "../../actions/GuardedButton";
import { useIsOwner } from "../../api/connection";
import { useProjects } from "../../api/hooks";
import type { ReviewItem } from "../../api/protocol";
import { categoryName } from "../../memory/categories";
import { actorName } from "../../memory/describe";
import { ReasonList } from "../../memory/Reasons";
import { Badge } from "../../parts/Badge";
import { Section } from "../../parts/layout";
import { Notice } from "../../parts/Notice";
import { SafeText } from "../../parts/SafeText";
import { projectNameIn } from "../../project/names";
import { decide } from "./decide";
import { SummaryDetails } from "./SummaryDetails";
import { t } from "./text";

/** What an assistant proposes after tidying. One decision settles all the parts that were not dropped. */
export function BatchDetail({ item }: { item: ReviewItem }) {
  const project = projectNameIn(useProjects(), item.project);
  const { parts = [] } = item;
  const hasSummary = parts.some(({ type }) => type === "write");
  return (
    <>
      <div className="badges">
        <Badge text={t("type.batch")} />
        {project && <Badge text={project} />}
      </div>
      <h2 className="detail-text">
        {t("batch.title", { count: parts.length, agent: actorName(item.actor, item.actor_name) })}
      </h2>
      <div className="buttons">
        <ActionButton action="review.rejectAll" run={() => decide([item], "reject")} />
        <ActionButton action="review.approveAll" run={() => decide([item], "approve")} />
        {hasSummary && <ActionButton action="review.approveAllArchive" run={() => decide([item], "archive")} />}
      </div>
      <p className="hint">
        {t("effect.batch")} {hasSummary && t("effect.batchArchive")}
      </p>
      <Section title={t("batch.proposals")}>
        <ul className="excerpts entries">
          {parts.map((part) => (
            <Part key={part.id} part={part} />
          ))}
        </ul>
      </Section>
    </>
  );
}

function Part({ part }: { part: ReviewItem }) {
  const textId = useId();
  // The gate may have more to say, such as that a summary is sensitive.
  const objections = part.reasons.filter(({ rule }) => rule !== "tidied");
  return (
    <li>
      <div className="grow proposal" id={textId}>
        <Proposal part={part} />
        {objections.length > 0 && (
          <Notice tone="attention">
            <ReasonList reasons={objections} />
          </Notice>
        )}
      </div>
      {useIsOwner() && (
        <GuardedButton
          tone="quiet"
          icon={X}
          label={t("batch.drop")}
          aria-describedby={textId}
          run={() => decide([part], "reject")}
        />
      )}
    </li>
  );
}

function Proposal({ part: { type, proposed, current } }: { part: ReviewItem }) {
  const text = <SafeText text={proposed.text} />;
  const [before] = current;
  if (type === "edit") {
    const [category, old] = [proposed, before].map((memory) => memory?.category && categoryName(memory.category));
    return (
      <>
        <h3>{t(old && old !== category ? "batch.refile" : "batch.file", { category, old })}</h3>
        <p>{text}</p>
      </>
    );
  }
  if (type === "contradiction") {
    return (
      <>
        <h3>{t("batch.outdated")}</h3>
        <p>{before && <SafeText text={before.text} />}</p>
        {before?.confirmed && <Badge text={t("batch.wasConfirmed")} tone="attention" />}
        <h3>{t("batch.replacedBy")}</h3>
        <p>{text}</p>
      </>
    );
  }
  return (
    <>
      <h3>{t("batch.summary")}</h3>
      <p>{text}</p>
      <h3>{t("standsFor", { count: proposed.derived_from.length })}</h3>
      <SummaryDetails ids={proposed.derived_from} />
    </>
  );
}
