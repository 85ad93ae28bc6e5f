import "./detail.css";
import { Pin } from "lucide-react";
import { ActionButton } from "../../actions/ActionButton";
import { ActionMenu } from "../../actions/ActionMenu";
import { useProject } from "../../api/hooks";
import type { Memory, MemoryDetails } from "../../api/protocol";
import { ShareDialog } from "../../files/ShareDialog";
import { common } from "../../i18n/common";
import { dotted, formatDate, formatEnd, formatMoment } from "../../i18n/format";
import { reveal } from "../../lib/text";
import { categoryName } from "../categories";
import { addCheckFor } from "../CheckDialog";
import { CleanUpDialog } from "../CleanUp";
import { changeWithUndo, deleteMemories } from "../commands";
import { actorName, resumesInVain, ruleLabel, sourceLabel } from "../describe";
import { MemoryText, Origin } from "../Origin";
import { QuoteNotice } from "../Quote";
import { OldTextNotice, SourceFileFact } from "../sourceFiles";
import { StaleNotices } from "../Staleness";
import { words } from "../text";
import { navigate } from "../../navigation/route";
import { Badge } from "../../parts/Badge";
import { Button } from "../../parts/Button";
import { openDialog } from "../../parts/dialogs";
import { Fact } from "../../parts/layout";
import { Notice } from "../../parts/Notice";
import { SafeText } from "../../parts/SafeText";
import { toast } from "../../parts/toasts";
import { Editor } from "./Editor";
import { ExpiryDialog } from "./ExpiryDialog";
import { History } from "./History";
import { Lifetime } from "./Lifetime";
import { Lineage } from "./Lineage";
import { MoveDialog } from "./MoveDialog";
import { Readers } from "./Readers";
import { t } from "./text";
import { WithheldNotice } from "./WithheldNotice";

interface Props {
  memory: Memory;
  details: MemoryDetails | undefined;
  project: string | undefined;
  /** Its text on the day that the list shows, if that was another. */
  then?: { at: string; text: string };
}

export function MemoryDetail({ memory, details, project, then }: Props) {
  const { id, state } = memory;
  const select = { ids: [id] };
  const pause = memory.paused ? "memory.resume" : "memory.pause";
  const pin = memory.pinned ? "memory.unpin" : "memory.pin";
  // A held memory is decided in Review, and a replaced one lives on in its successor.
  const editable = state !== "pending" && state !== "superseded";
  const hasFolder = !!useProject(memory.project)?.path;
  const shareable = memory.rule && state === "active" && !memory.paused && hasFolder;
  const changeExpiry =
    editable && (() => openDialog(<ExpiryDialog select={select} count={1} current={memory.chosen_expiry} />));
  return (
    <>
      <div className="badges">
        <Badge text={words.word("state", state)} tone={state === "pending" ? "attention" : "neutral"} />
        {memory.confirmed && <Badge {...sourceLabel(memory)} />}
        {memory.rule ? <Badge {...ruleLabel()} /> : <Badge text={words.word("kind", memory.kind)} />}
        {memory.category && <Badge text={reveal(categoryName(memory.category))} />}
        {memory.pinned && <Badge text={words("pinned")} icon={Pin} />}
      </div>
      <MemoryText text={memory.text} />
      {then && (
        <Notice title={t("readThen", { day: formatDate(then.at) })}>
          <SafeText text={then.text} />
        </Notice>
      )}
      <div className="buttons">
        {editable && <ActionButton action="memory.correct" run={() => openDialog(<Editor memory={memory} />)} />}
        {!resumesInVain(memory) && <ActionButton action={pause} run={() => changeWithUndo(pause, select)} />}
        {(state === "active" || memory.pinned) && (
          <ActionButton action={pin} iconOnly run={() => changeWithUndo(pin, select)} />
        )}
        {/* These two wrap together, so that the menu is never alone on a line. */}
        <div className="buttons">
          <ActionButton action="memory.delete" run={() => deleteMemories(select, 1)} />
          <ActionMenu
            items={{
              "memory.confirm":
                editable && (!memory.confirmed || memory.overdue) && (() => changeWithUndo("memory.confirm", select)),
              "memory.unconfirm": editable && memory.confirmed && (() => changeWithUndo("memory.unconfirm", select)),
              "memory.make_rule": editable && !memory.rule && (() => changeWithUndo("memory.make_rule", select)),
              "memory.make_note": memory.rule && (() => changeWithUndo("memory.make_note", select)),
              "memory.share": shareable && (() => openDialog(<ShareDialog id={id} />)),
              "memory.expiry": changeExpiry,
              "memory.move": () => openDialog(<MoveDialog select={select} count={1} from={memory.project} />),
              "memory.archive": state === "active" && (() => changeWithUndo("memory.archive", select)),
              "memory.unarchive": state === "archived" && (() => changeWithUndo("memory.unarchive", select)),
              "memory.cleanUp": () => openDialog(<CleanUpDialog memory={id} />),
              "check.add": () => addCheckFor(memory),
              "memory.copyId": () => navigator.clipboard.writeText(id).then(() => toast(common("copied"))),
            }}
          />
        </div>
      </div>
      <WithheldNotice memory={memory} />
      <QuoteNotice memory={memory} />
      <StaleNotices memory={memory} />
      {details && details.reviews.length > 0 && (
        <Notice
          tone="attention"
          action={
            <Button onClick={() => navigate({ screen: "review", review: details.reviews[0] })}>
              {t("openReview")}
            </Button>
          }
        >
          {t("inReview")}
        </Notice>
      )}
      {details && <OldTextNotice details={details} />}
      <Origin memory={memory}>
        <SourceFileFact file={details?.source_file} />
        <Fact name={common("project")}>{project}</Fact>
        <Fact name={words("field.created_at")}>{formatMoment(memory.created_at)}</Fact>
        <Fact name={words("field.observed_at")}>{memory.observed_at && formatMoment(memory.observed_at)}</Fact>
        <Fact name={words("field.valid_until")}>{memory.valid_until && formatEnd(memory.valid_until)}</Fact>
      </Origin>
      <Lifetime memory={memory} onChange={changeExpiry} />
      {details && (
        <>
          <Readers details={details} />
          <History memory={details.memory} revisions={details.revisions} editable={editable} />
          {details.had_earlier_text.length > 0 && (
            <Notice tone="attention" title={t("hadEarlier")}>
              {details.had_earlier_text.map(({ agent, agent_name, last_at }) => (
                <p key={agent}>{dotted(actorName(agent, agent_name), formatMoment(last_at))}</p>
              ))}
              <p className="hint">{t("hadEarlierText")}</p>
            </Notice>
          )}
          <Lineage details={details} />
        </>
      )}
    </>
  );
}
