import "./agent.css";
import { useQueries } from "@tanstack/react-query";
import { Lock } from "lucide-react";
import { GuardedButton } from "../actions/GuardedButton";
import type { Grant, Memory } from "../api/protocol";
import { rpc } from "../api/rpc";
import { languageInUse } from "../i18n/catalogue";
import { formatList, formatNumber } from "../i18n/format";
import { categoryName } from "../memory/categories";
import { changeWithUndo } from "../memory/commands";
import { Capped } from "../parts/Capped";
import { Notice } from "../parts/Notice";
import { SafeText } from "../parts/SafeText";
import { t } from "./text";

/** A pause of all memory ends without anybody looking at the lines again. */
function isGiven({ withheld, category }: Memory, { categories }: Grant): boolean {
  if (withheld && withheld !== "all_paused") return false;
  return !categories?.length || categories.some((name) => name.toLowerCase() === category?.toLowerCase());
}

/** The lines under private topics that a grant reaches in the projects that it names. */
function usePrivateLines(grant: Grant) {
  const language = languageInUse();
  const pages = useQueries({
    queries: grant.projects.map((project) => ({
      queryKey: ["about.get", { project, language }],
      queryFn: () => rpc("about.get", { project, language }),
    })),
  });
  return pages
    .flatMap(({ data }) => data?.topics.filter((topic) => topic.private) ?? [])
    .flatMap(({ name = "", memories }) => memories.map((memory) => ({ topic: categoryName(name), memory })))
    .filter(({ memory }) => isGiven(memory, grant));
}

/** Before connecting: a private topic is only folded away, and assistants get it like any other. */
export function PrivateReach({ grant }: { grant: Grant }) {
  const lines = usePrivateLines(grant);
  if (lines.length === 0 || grant.access === "audit") return null;
  const topics = [...new Set(lines.map(({ topic }) => topic))].map(
    (name) => `${name} (${formatNumber(lines.filter(({ topic }) => topic === name).length)})`,
  );
  return (
    <Notice tone="attention" icon={Lock} title={t("private.title", { topics: formatList(topics) })}>
      <details className="private-reach">
        <summary>{t("private.look")}</summary>
        <ul>
          <Capped items={lines}>
            {({ memory: { id, text } }) => (
              <li key={id} className="input-row">
                <span className="grow">
                  <SafeText text={text} />
                </span>
                <GuardedButton run={() => changeWithUndo("memory.pause", { ids: [id] })}>
                  {t("private.pause")}
                </GuardedButton>
              </li>
            )}
          </Capped>
        </ul>
      </details>
    </Notice>
  );
}
