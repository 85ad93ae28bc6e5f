// A memory whose home is a managed file.
import { FileText } from "lucide-react";
import type { ReactNode } from "react";
import { useIsOwner } from "../api/connection";
import { useRpc } from "../api/hooks";
import type { InFile, Memory } from "../api/protocol";
import { fileName, shortPath } from "../lib/paths";
import { reveal } from "../lib/text";
import { navigate } from "../navigation/route";
import { Button } from "../parts/Button";
import { Fact } from "../parts/layout";
import { Notice } from "../parts/Notice";
import { t } from "./text";
import { useClientNames } from "./useClientNames";

/** Then the file's clients get it, whatever Mempane withholds. */
export const isInFile = (memory: Memory): memory is Memory & { file: InFile } => memory.file?.line !== undefined;

export function FileFacts({ file: { path, line, clients } }: { file: InFile }) {
  const names = useClientNames();
  const place =
    line === undefined ? t("takenOut", { path: shortPath(path) }) : t("place", { path: shortPath(path), line });
  return (
    <>
      <Fact name={t("home")}>
        {useIsOwner() ? (
          <Button
            tone="link"
            title={reveal(path)}
            onClick={() => navigate({ screen: "assistants", tab: "files", file: path })}
          >
            {place}
          </Button>
        ) : (
          place
        )}
      </Fact>
      <Fact name={t("readBy")}>{line !== undefined && names(clients)}</Fact>
    </>
  );
}

interface NoticeProps {
  memory: Memory & { file: InFile };
  title?: string;
  children?: ReactNode;
}

/** Says whom a memory that Mempane withholds reaches all the same. */
export function StillInFileNotice({ memory: { file, withheld, project }, title, children }: NoticeProps) {
  const clients = useClientNames()(file.clients);
  const listed = useRpc("files.list", withheld === "all_paused" ? { project } : undefined).data?.items;
  const switchedOff = listed?.some(({ path, reaches_despite_pause }) => path === file.path && !reaches_despite_pause);
  const unapproved = withheld === "unapproved";
  return (
    <Notice tone={unapproved ? "neutral" : "attention"} icon={FileText} title={title}>
      {t(unapproved ? "unapproved" : "stillIn", { name: fileName(file.path) })}{" "}
      {clients ? t(switchedOff ? "switchedOff" : "reaches", { clients }) : t("reachesAny")}{" "}
      {unapproved && t("onceConfirmed")}
      {children}
    </Notice>
  );
}
