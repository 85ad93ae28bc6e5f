import { Flag } from "lucide-react";
import { formatAgo } from "../../../i18n/format";
import { pausedLabel, rowText, sourceLabel } from "../../../memory/describe";
import { endLabel } from "../../../memory/lifetime";
import { StaleMarks } from "../../../memory/Staleness";
import { t as withholding } from "../../../memory/withheldText";
import { Badge, type Label } from "../../../parts/Badge";
import { SafeText } from "../../../parts/SafeText";
import { wordsIn } from "../describe";
import type { FileLine, Line, MemoryLine } from "./lines";
import { t } from "./text";

export const LINE_HEIGHT = 36;

function standingOf({ memory, out }: MemoryLine): Label | undefined {
  if (out === "paused") return pausedLabel();
  if (out) return { text: out === "stopped" ? t("stopped") : withholding.word("reason", out), tone: "attention" };
  if (memory.state === "pending") return { text: withholding("reason.pending"), tone: "attention" };
  // The heading names the file already.
  return memory.file && memory.author === "import" && !memory.confirmed ? undefined : sourceLabel(memory);
}

export function LineRow({ line }: { line: Line }) {
  if ("file" in line) return <FileRow {...line} />;
  const { memory, out } = line;
  const standing = standingOf(line);
  const number = memory.file?.path === line.group.key && memory.file.line;
  return (
    <div className="grow gets-line" data-out={out}>
      <span className="grow truncate">
        <SafeText text={rowText(memory)} oneLine />
      </span>
      <StaleMarks memory={memory} />
      {standing && (
        <span className="gets-standing" data-source={!out && standing.icon ? "" : undefined} title={standing.text}>
          <Badge {...standing} />
        </span>
      )}
      {!out && (
        <span className="hint" data-if-wide>
          {number ? t("line", { line: number }) : (endLabel(memory)?.text ?? formatAgo(memory.created_at))}
        </span>
      )}
    </div>
  );
}

function FileRow({ file: { managed, bytes, remarks, unloaded_bytes } }: FileLine) {
  const noteworthy = managed && (!!remarks?.length || !!unloaded_bytes);
  return (
    <div className="grow gets-line">
      <span className="grow truncate muted">
        {noteworthy ? t("remarks") : t("wholeFile", { count: wordsIn(bytes) })}
      </span>
      {noteworthy && <Flag className="muted" />}
      {!managed && <Badge text={t("notManaged")} />}
    </div>
  );
}
