import "./review.css";
import { useId } from "react";
import { useIsOwner } from "../../api/connection";
import { useProjects, useRpc } from "../../api/hooks";
import type { Memory } from "../../api/protocol";
import { common } from "../../i18n/common";
import { dotted, formatAgo } from "../../i18n/format";
import { actorName, saidByUser } from "../../memory/describe";
import { NEW_RULES } from "../../memory/newRules";
import { KeepOrUndo, Quote } from "../../memory/Quote";
import { navigate } from "../../navigation/route";
import { Button } from "../../parts/Button";
import { SafeText } from "../../parts/SafeText";
import { projectNameIn } from "../../project/names";
import { t } from "./text";

/** They are in force already, so they are no review items and count as none. */
export function NewRules({ project }: { project: string | undefined }) {
  const isOwner = useIsOwner();
  const titleId = useId();
  const scope = project ? { project } : { all_projects: true };
  const page = useRpc("memory.list", isOwner ? { ...scope, filter: NEW_RULES, limit: 50 } : undefined).data;
  if (!page?.total) return null;
  const showAll = () => navigate({ screen: "memories", project, preset: { name: t("newRules"), filter: NEW_RULES } });
  return (
    <section className="new-rules" aria-labelledby={titleId}>
      <div className="section-head">
        <h2 id={titleId}>{t("newRules")}</h2>
        <span className="muted">{t("newRulesNote")}</span>
      </div>
      <ul className="excerpts entries">
        {page.items.map((memory) => (
          <NewRule key={memory.id} memory={memory} />
        ))}
        {page.total > page.items.length && (
          <li>
            <Button tone="link" onClick={showAll}>
              {common("andMore", { count: page.total - page.items.length })}
            </Button>
          </li>
        )}
      </ul>
    </section>
  );
}

function NewRule({ memory }: { memory: Memory }) {
  const textId = useId();
  const project = projectNameIn(useProjects(), memory.project);
  return (
    <li>
      <div className="grow">
        <p id={textId}>
          <SafeText text={memory.text} />
        </p>
        {memory.quote && (
          <p className="hint">
            {saidByUser()}: <Quote text={memory.quote} />
          </p>
        )}
        <p className="hint">
          {dotted(project, actorName(memory.author, memory.author_name), formatAgo(memory.updated_at))}
        </p>
      </div>
      <KeepOrUndo id={memory.id} describedBy={textId} />
    </li>
  );
}
