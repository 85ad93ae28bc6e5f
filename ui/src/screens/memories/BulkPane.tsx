import { ActionButton } from "../../actions/ActionButton";
import type { Memory, Select } from "../../api/protocol";
import { common } from "../../i18n/common";
import { changeWithUndo, deleteMemories } from "../../memory/commands";
import { openDialog } from "../../parts/dialogs";
import { Excerpts } from "../../parts/EraseDialog";
import type { Selection } from "../../parts/useSelection";
import { ConfirmDialog, ExpiryDialog } from "../../memory/detail/ExpiryDialog";
import { MoveDialog } from "../../memory/detail/MoveDialog";
import { asOf } from "./query";
import { t } from "./text";

type Switch = `memory.${"pause" | "resume" | "pin" | "unpin" | "make_rule" | "make_note"}`;

interface Props {
  selection: Selection<Memory>;
  matching: Select;
  rows: Memory[];
}

export function BulkPane({ selection, matching, rows }: Props) {
  const { marked, bulk: count } = selection;
  const everyMatch = () => (matching.ids ? matching : asOf(matching, new Date()));
  const select = (): Select => (marked === "all" ? everyMatch() : { ids: marked });
  const loaded = rows.filter(({ id }) => selection.includes(id));
  // Both directions are offered for a mixed selection; the key goes to the one that would change something.
  const pair = (on: Switch, off: Switch, allOn: boolean, mayOff = true) => (
    <div className="button-column">
      <ActionButton action={on} disabled={allOn} hideKeys={allOn} run={() => changeWithUndo(on, select())} />
      <ActionButton action={off} disabled={!mayOff} hideKeys={!allOn} run={() => changeWithUndo(off, select())} />
    </div>
  );
  const all = (flag: "paused" | "pinned" | "rule") => loaded.length === count && loaded.every((memory) => memory[flag]);
  // Rows that are not loaded could be anything.
  const some = (fits: (memory: Memory) => boolean) => loaded.length < count || loaded.some(fits);
  return (
    <>
      <h2 className="detail-text" aria-live="polite">
        {common("selected", { count })}
      </h2>
      {marked === "all" && <p className="muted">{t("allMatches")}</p>}
      <Excerpts mentions={loaded} total={count} />
      {some(({ state }) => state === "expired") && (
        <div className="button-column">
          <ActionButton action="memory.renew" run={() => changeWithUndo("memory.renew", select())} />
        </div>
      )}
      {pair(
        "memory.pause",
        "memory.resume",
        all("paused"),
        some(({ withheld }) => withheld !== "policy"),
      )}
      {pair("memory.pin", "memory.unpin", all("pinned"))}
      {pair("memory.make_rule", "memory.make_note", all("rule"))}
      <div className="button-column">
        <ActionButton
          action="memory.confirm"
          run={() => openDialog(<ConfirmDialog select={select()} count={count} />)}
        />
        {some(({ confirmed }) => confirmed) && (
          <ActionButton action="memory.unconfirm" run={() => changeWithUndo("memory.unconfirm", select())} />
        )}
        <ActionButton action="memory.expiry" run={() => openDialog(<ExpiryDialog select={select()} count={count} />)} />
        <ActionButton
          action="memory.move"
          run={() => openDialog(<MoveDialog select={select()} count={count} from={matching.project} />)}
        />
      </div>
      <div className="button-column">
        <ActionButton action="memory.delete" run={() => deleteMemories(select(), count, selection.clear)} />
      </div>
      <div className="button-column">
        {marked !== "all" && <ActionButton action="list.selectAll" run={selection.selectAll} />}
        <ActionButton action="list.clear" run={selection.clear} />
      </div>
    </>
  );
}
