import { useRpc } from "../api/hooks";
import type { ProfileShown, Project } from "../api/protocol";
import { common, projectName } from "../i18n/common";
import { formatPercent } from "../i18n/format";
import { Button } from "../parts/Button";
import { Dialog, DialogBody, DialogFoot } from "../parts/Dialog";
import { openDialog, useCloseDialog } from "../parts/dialogs";
import { Notice } from "../parts/Notice";
import { Pending } from "../parts/Pending";
import { Progress } from "../parts/Progress";
import { Verbatim } from "../parts/Verbatim";
import { LeftOut } from "./LeftOut";
import { t } from "./text";

export const showProfile = (project: Project) => openDialog(<ProfileDialog project={project} />);

function ProfileDialog({ project }: { project: Project }) {
  const close = useCloseDialog();
  const { data, error } = useRpc("profile.preview", { project: project.id });
  return (
    <Dialog title={t("title", { name: projectName(project) })} size="wide">
      <DialogBody>
        <p className="muted">{t("about")}</p>
        {data && !error ? <Profile profile={data} /> : <Pending error={error} />}
      </DialogBody>
      <DialogFoot>
        <Button tone="primary" data-autofocus onClick={close}>
          {common("done")}
        </Button>
      </DialogFoot>
    </Dialog>
  );
}

function Profile({ profile: { paused, block, tokens, max_tokens, left_out } }: { profile: ProfileShown }) {
  if (paused) return <Notice tone="attention">{t("paused")}</Notice>;
  return (
    <>
      <Progress label={t("used", { share: formatPercent(tokens / max_tokens) })} value={tokens / max_tokens} />
      <LeftOut matches={left_out} open />
      {block ? <Verbatim text={block} /> : <p>{t("empty")}</p>}
    </>
  );
}
