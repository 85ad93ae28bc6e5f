import { GuardedButton } from "../actions/GuardedButton";
import { useIsOwner } from "../api/connection";
import { change, useRpc } from "../api/hooks";
import type { RelatedGroup } from "../api/protocol";
import { common } from "../i18n/common";
import { errorText } from "../i18n/errors/errorText";
import { dotted, formatNumber } from "../i18n/format";
import { reveal } from "../lib/text";
import { navigate } from "../navigation/route";
import { Button } from "../parts/Button";
import { Dialog, DialogBody } from "../parts/Dialog";
import { closeAllDialogs, openDialog } from "../parts/dialogs";
import { FormDialog } from "../parts/FormDialog";
import { Notice } from "../parts/Notice";
import { toast } from "../parts/toasts";
import { changeWithUndo, deleteMemories } from "./commands";
import { actorName } from "./describe";
import { sessionName } from "./sessionName";
import { words } from "./text";

function groupName({ relation, filter, label, block }: RelatedGroup): string {
  // Only pasted text has no path or host to block.
  if (relation === "source" && !block) return words("pastedText");
  if (relation === "session") return sessionName(label);
  return filter.agent === "owner" ? actorName("owner", label) : reveal(label);
}

/** Everything that came the same way as one memory. */
export function CleanUpDialog({ memory }: { memory: string }) {
  const { data, error } = useRpc("memory.related", { id: memory });
  return (
    <Dialog title={words("cleanUpTitle")} size="wide">
      <DialogBody>
        <p className="muted">{words("cleanUpIntro")}</p>
        {error && (
          <Notice tone="danger" alert>
            {errorText(error)}
          </Notice>
        )}
        {data?.groups.length === 0 && <p>{words("nothingRelated")}</p>}
        {data?.groups.map((group) => (
          <div key={group.relation} className="box">
            <h3>{words.word("relation", group.relation)}</h3>
            <RelatedMemories group={group} />
          </div>
        ))}
      </DialogBody>
    </Dialog>
  );
}

export function RelatedMemories({ group, brief }: { group: RelatedGroup; brief?: boolean }) {
  const isOwner = useIsOwner();
  const { filter, total, served, derived, block: source } = group;
  const select = { all_projects: true, filter };
  const readers = group.readers.map(
    (reader) => `${actorName(reader.agent, reader.agent_name)} (${formatNumber(reader.reads)}×)`,
  );

  async function block() {
    if (!source) return;
    await change("gate.block_source", { source });
    toast(words("blocked", { source: group.label }));
  }
  function askToBlock() {
    openDialog(
      <FormDialog title={words("blockTitle", { source: group.label })} submitLabel={words("block")} onSubmit={block}>
        <p>{words("blockText")}</p>
      </FormDialog>,
    );
  }
  function show() {
    closeAllDialogs();
    navigate({ screen: "memories", filter, filterName: groupName(group) });
  }
  function erase() {
    const after = () => {
      closeAllDialogs();
      return block();
    };
    const note = group.relation === "source" && (
      <div className="box">
        <span className="muted">{words("allFromSource")}</span>
        <strong>{groupName(group)}</strong>
        {source && <p>{words("willBlock")}</p>}
      </div>
    );
    deleteMemories(select, total, after, note);
  }

  return (
    <>
      <div>
        <strong className="source-name">{groupName(group)}</strong>
        <p>
          {dotted(
            common("memories", { count: total }),
            words("relatedServed", { count: served }),
            derived > 0 && words("relatedDerived", { count: derived }),
          )}
        </p>
        <p className="muted">
          {readers.length > 0 ? words("givenTo", { readers: readers.join(", ") }) : words("neverHandedOut")}
        </p>
      </div>
      <div className="buttons">
        <Button onClick={show}>{words("showThem")}</Button>
        {isOwner && !brief && (
          <GuardedButton run={() => changeWithUndo("memory.pause", select)}>{words("pauseAll")}</GuardedButton>
        )}
        {isOwner && !brief && source && <Button onClick={askToBlock}>{words("block")}</Button>}
        {isOwner && (
          <Button tone="danger" onClick={erase}>
            {words(source ? "deleteAndBlock" : "deleteAll")}
          </Button>
        )}
      </div>
    </>
  );
}
