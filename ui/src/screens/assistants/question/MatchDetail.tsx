import { ArrowDown, ArrowUp, EyeOff, Search } from "lucide-react";
import { ActionButton } from "../../../actions/ActionButton";
import { useRpc } from "../../../api/hooks";
import type { CheckAdd, Memory, Mention, Previewed, Score, Withheld } from "../../../api/protocol";
import { isInFile, StillInFileNotice } from "../../../files/InFile";
import { formatPercent } from "../../../i18n/format";
import { saveCheck } from "../../../memory/CheckDialog";
import { sourceLabel } from "../../../memory/describe";
import { MemoryText } from "../../../memory/Origin";
import { QuoteNotice } from "../../../memory/Quote";
import { StaleNotices } from "../../../memory/Staleness";
import { t as withholding } from "../../../memory/withheldText";
import { navigate } from "../../../navigation/route";
import { Badge } from "../../../parts/Badge";
import { Button } from "../../../parts/Button";
import { Section } from "../../../parts/layout";
import { Notice } from "../../../parts/Notice";
import { t } from "./text";
import { evidenceOf, factorsOf, totalOf } from "./why";

export type Match = Mention & ({ rank: number; memory: Memory; score: Score | undefined } | { reason: Withheld });

/** What the agent gets, in order, and then what it does not. */
export function matchesOf({ recalled, scores, withheld }: Previewed): Match[] {
  return [
    ...recalled.items.map((memory, index) => {
      const { id, project } = memory;
      return { id, project, text: memory.excerpt ?? memory.text, rank: index + 1, memory, score: scores[index] };
    }),
    ...withheld.map(({ memory, reason }) => ({ ...memory, reason })),
  ];
}

interface Props {
  match: Match;
  first: Match | undefined;
  asked: Omit<CheckAdd, "memory">;
}

export function MatchDetail({ match, first, asked }: Props) {
  const withheld = useRpc("memory.list", "reason" in match ? { ids: [match.id] } : undefined).data?.items[0];
  const best = first && first !== match && "score" in first ? first.score : undefined;
  return (
    <>
      {"rank" in match && (
        <div className="badges">
          <Badge text={t("place", { rank: match.rank })} />
          <Badge {...sourceLabel(match.memory)} />
        </div>
      )}
      <MemoryText text={match.text} />
      {"rank" in match && (
        <>
          <QuoteNotice memory={match.memory} />
          <StaleNotices memory={match.memory} />
        </>
      )}
      <div className="buttons">
        <ActionButton action="check.add" run={() => saveCheck({ ...asked, memory: match.id })}>
          {t("saveCheck")}
        </ActionButton>
        <Button onClick={() => navigate({ screen: "memories", project: match.project, memory: match.id })}>
          {t("openMemory")}
        </Button>
      </div>
      {withheld?.withheld && isInFile(withheld) && <StillInFileNotice memory={withheld} />}
      {"reason" in match ? (
        <Notice tone="attention" icon={EyeOff} title={t("whyWithheld")}>
          {withholding.or(`reason.${match.reason}.text`, withholding.word("reason", match.reason))}
        </Notice>
      ) : (
        <>
          {match.memory.excerpt !== undefined && <Notice>{t("excerpt")}</Notice>}
          {!!match.memory.disputed_by?.length && <Notice tone="attention">{t("disputed")}</Notice>}
          {match.score && <Why score={match.score} best={best} />}
        </>
      )}
    </>
  );
}

function Why({ score, best }: { score: Score; best: Score | undefined }) {
  const evidence = evidenceOf(score);
  return (
    <Section title={t("why")}>
      <ul className="recall-why">
        {evidence.map(({ name, share }) => (
          <li key={name}>
            <Search />
            <span className="grow">{t(`evidence.${name}`)}</span>
            {evidence.length > 1 && <span className="muted count">{formatPercent(share)}</span>}
          </li>
        ))}
        {factorsOf(score).map(({ name, change }) => (
          <li key={name}>
            {change > 0 ? <ArrowUp /> : <ArrowDown />}
            <span className="grow">{t.word(change > 0 ? "up" : "down", name)}</span>
            <span className="muted count">{(change > 0 ? "+" : "−") + formatPercent(Math.abs(change))}</span>
          </li>
        ))}
      </ul>
      {best && totalOf(best) > 0 && (
        <p className="hint">{t("ofBest", { share: formatPercent(totalOf(score) / totalOf(best)) })}</p>
      )}
    </Section>
  );
}
