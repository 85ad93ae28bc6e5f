import { Pin } from "lucide-react";
import type { Memory } from "../../api/protocol";
import { dotted, formatAgo } from "../../i18n/format";
import { actorName, quoteLine, rowText, ruleLabel, sourceLabel, withheldLabel } from "../../memory/describe";
import { endLabel } from "../../memory/lifetime";
import { StaleMarks } from "../../memory/Staleness";
import { words } from "../../memory/text";
import { Badge } from "../../parts/Badge";
import { Row } from "../../parts/RowList";
import { SafeText } from "../../parts/SafeText";
import { type Grouping, originOf, topicOf } from "./grouping";

interface Props {
  memory: Memory;
  project: string | undefined;
  projectPaused: boolean;
  past: boolean;
  /** The row leaves out what its group's heading says. */
  grouping: Grouping;
}

export function MemoryRow({ memory, project, projectPaused, past, grouping }: Props) {
  const byAssistant = memory.author !== "owner" && memory.author !== "import";
  const text = <SafeText text={rowText(memory)} oneLine />;
  const facts = dotted(
    project,
    quoteLine(memory),
    grouping !== "topic" && topicOf(memory),
    grouping !== "source" && byAssistant && actorName(memory.author, memory.author_name),
    grouping !== "day" && formatAgo(memory.created_at),
  );
  // The badges say how the memory stands today, which is not how it stood then.
  if (past) return <Row title={text} facts={facts} />;
  const withheld = withheldLabel(memory, projectPaused);
  const source = sourceLabel(memory);
  const repeatsGroup =
    grouping === "source" && (source.text === originOf(memory) || (memory.author === "owner" && memory.confirmed));
  return (
    <Row
      title={
        <>
          {memory.pinned && <Pin role="img" aria-label={words("pinned")} />}
          {text}
        </>
      }
      flag={
        <>
          <StaleMarks memory={memory} />
          {memory.rule && <Badge {...ruleLabel()} />}
          {withheld && <Badge {...withheld} />}
        </>
      }
      dimmed={memory.withheld !== undefined && memory.withheld !== "unapproved"}
      badge={repeatsGroup ? undefined : source}
      facts={facts}
      end={endLabel(memory)}
    />
  );
}
