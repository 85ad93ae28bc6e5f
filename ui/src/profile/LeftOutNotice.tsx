import { actionName } from "../actions/table";
import { useIsOwner } from "../api/connection";
import { useRpc } from "../api/hooks";
import type { Project } from "../api/protocol";
import { Button } from "../parts/Button";
import { LeftOut } from "./LeftOut";
import { showProfile } from "./ProfileDialog";

/** For the head of a project's screens. */
export function LeftOutNotice({ project }: { project: Project }) {
  const profile = useRpc("profile.preview", useIsOwner() ? { project: project.id } : undefined).data;
  return (
    <LeftOut matches={profile?.left_out ?? []}>
      <Button tone="link" onClick={() => showProfile(project)}>
        {actionName("project.profile")}
      </Button>
    </LeftOut>
  );
}
