import { FolderSymlink } from "lucide-react";
import { change, useProjects } from "../api/hooks";
import type { Project } from "../api/protocol";
import { navigate } from "../navigation/route";
import { Button } from "../parts/Button";
import { openDialog } from "../parts/dialogs";
import { FormDialog } from "../parts/FormDialog";
import { Notice } from "../parts/Notice";
import { toast } from "../parts/toasts";
import { t } from "./movingText";
import { projectNameIn } from "./names";

/** Any folder can claim a remote, so the owner says whether it is the same project. */
export function ContinuesNotice({ project: { continues, path, remote } }: { project: Project }) {
  const name = projectNameIn(useProjects(), continues);
  if (!continues || !name) return null;
  const accept = async () => {
    await change("project.link", { project: continues, path });
    navigate({ screen: "memories", project: continues });
    toast(t("continued", { name }));
  };
  const text = t("continuesText", { name, remote });
  const ask = () =>
    openDialog(
      <FormDialog title={t("continueTitle", { name })} submitLabel={t("continue")} destroys onSubmit={accept}>
        <p>{text}</p>
      </FormDialog>,
    );
  return (
    <Notice
      tone="attention"
      icon={FolderSymlink}
      title={t("continues", { name })}
      action={
        <Button data-action="project.continue" onClick={ask}>
          {t("continueAsk")}
        </Button>
      }
    >
      {text}
    </Notice>
  );
}
