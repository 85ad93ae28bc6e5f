import { Hourglass, Lock, Pause } from "lucide-react";
import { ActionButton } from "../../actions/ActionButton";
import { useProject } from "../../api/hooks";
import type { Memory } from "../../api/protocol";
import { isInFile, StillInFileNotice } from "../../files/InFile";
import { formatDaysAhead } from "../../i18n/format";
import { changeWithUndo } from "../commands";
import { lifetime } from "../lifetime";
import { t as withholding } from "../withheldText";
import { Notice } from "../../parts/Notice";
import { firmsLimit } from "../../policy/retention";
import { t } from "./text";

/** Why agents do not get a memory, where its state alone does not say so. */
export function WithheldNotice({ memory }: { memory: Memory }) {
  const { id, state, paused, withheld, expiry, purge_at } = memory;
  const project = useProject(memory.project);
  const cause = withheld === "all_paused" && project?.paused ? "project_paused" : withheld;
  const fromOutside = t.or(`withheld.${cause}`, "");
  if (withheld && isInFile(memory)) {
    const why = withholding.word("reason", withheld);
    return (
      <StillInFileNotice memory={memory} title={why}>
        {withheld === "unapproved" && (
          <div className="buttons">
            <ActionButton action="memory.confirm" run={() => changeWithUndo("memory.confirm", { ids: [id] })} />
          </div>
        )}
      </StillInFileNotice>
    );
  }
  const firms = expiry === "retention" && firmsLimit(project);
  const renew = expiry !== "retention" && (
    <ActionButton action="memory.renew" run={() => changeWithUndo("memory.renew", { ids: [id] })} />
  );
  return (
    <>
      {state === "expired" && (
        <Notice tone="attention" icon={Hourglass}>
          {lifetime.or(`over.${expiry}`, "")} {firms && `${firms} `}
          {purge_at ? t("willBeDeleted", { when: formatDaysAhead(purge_at) }) : t("staysStored")}
          {renew && <div className="buttons">{renew}</div>}
        </Notice>
      )}
      {paused && withheld !== "policy" && (
        <Notice tone="attention" icon={Pause}>
          {t("isPaused")}
        </Notice>
      )}
      {fromOutside && (
        <Notice tone="attention" icon={withheld === "policy" ? Lock : Pause}>
          {fromOutside}
        </Notice>
      )}
    </>
  );
}
