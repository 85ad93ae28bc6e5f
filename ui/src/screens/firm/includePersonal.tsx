import { useErasedSinceMount } from "../../api/erasures";
import { change } from "../../api/hooks";
import type { Mention, PolicyState } from "../../api/protocol";
import { rpc } from "../../api/rpc";
import { openDialog } from "../../parts/dialogs";
import { Excerpts } from "../../parts/EraseDialog";
import { FormDialog } from "../../parts/FormDialog";
import { Notice } from "../../parts/Notice";
import { toast } from "../../parts/toasts";
import { t } from "./text";

async function save(include_personal: boolean) {
  await change("policy.update", { include_personal });
  toast(t(include_personal ? "included" : "leftOut"), () => includePersonal(!include_personal));
}

const pastCount = ({ past_retention }: PolicyState) => past_retention?.count ?? 0;

/** Asks first if anything in Personal would be withheld or erased. */
export async function includePersonal(include: boolean) {
  if (!include) return save(false);
  const [before, after, projects] = await Promise.all([
    rpc("policy.get", {}),
    rpc("policy.update", { include_personal: true, dry_run: true }),
    rpc("project.list", {}),
  ]);
  const [blocked, past] = [after.blocked - before.blocked, pastCount(after) - pastCount(before)];
  if (blocked <= 0 && past <= 0) return save(true);
  const personal = projects.items.find((project) => project.personal)?.id;
  const oldest = after.past_retention?.memories.filter(({ project }) => project === personal) ?? [];
  openDialog(<IncludeDialog blocked={blocked} past={past} oldest={oldest} />);
}

function IncludeDialog({ blocked, past, oldest }: { blocked: number; past: number; oldest: Mention[] }) {
  // A dialog cannot read these again, and no erased text may stay on show.
  const outdated = useErasedSinceMount();
  return (
    <FormDialog title={t("includeTitle")} submitLabel={t("include")} destroys={past > 0} onSubmit={() => save(true)}>
      {blocked > 0 && (
        <Notice tone="attention" title={t("wouldBlock", { count: blocked })}>
          {t("blockedText")}
        </Notice>
      )}
      {past > 0 && (
        <Notice tone="attention" title={t("wouldErase", { count: past })}>
          {t("wouldEraseText")}
        </Notice>
      )}
      {oldest.length > 0 && !outdated && <Excerpts mentions={oldest} total={past} />}
    </FormDialog>
  );
}
