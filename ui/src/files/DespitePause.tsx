import { useIsOwner } from "../api/connection";
import { useRpc } from "../api/hooks";
import { common } from "../i18n/common";
import { shortPath } from "../lib/paths";
import { navigate } from "../navigation/route";
import { Button } from "../parts/Button";
import { t } from "./text";

const NAMED = 3;

/** For the notice of a pause: the files that the pause does not stop. Without `project`, those of all projects. */
export function DespitePause({ project }: { project?: string }) {
  const isOwner = useIsOwner();
  const files = useRpc("files.list", { project }).data?.items.filter((file) => file.reaches_despite_pause) ?? [];
  const count = files.length;
  if (count === 0) return null;
  const named = files.slice(0, NAMED).map(({ path }) => shortPath(path));
  const names = named.join(", ") + (count > NAMED ? ` ${common("andMore", { count: count - NAMED })}` : "");
  return (
    <p className="file-list">
      {t("despitePause", { count, names })}{" "}
      {isOwner && (
        <Button tone="link" onClick={() => navigate({ screen: "assistants", tab: "files", file: files[0]?.path })}>
          {t("showFiles")}
        </Button>
      )}
    </p>
  );
}
