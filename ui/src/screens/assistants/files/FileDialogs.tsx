import { useQuery } from "@tanstack/react-query";
import { useId } from "react";
import { shell } from "../../../api/bridge";
import { change } from "../../../api/hooks";
import type { FileFlag, FilesManage, ManagedFile } from "../../../api/protocol";
import { rpc } from "../../../api/rpc";
import { FoundFiles } from "../../../files/FoundFiles";
import { fileName } from "../../../lib/paths";
import { ReasonList } from "../../../memory/Reasons";
import { FormDialog } from "../../../parts/FormDialog";
import { Notice } from "../../../parts/Notice";
import { Pending } from "../../../parts/Pending";
import { toast } from "../../../parts/toasts";
import { t } from "./text";

/** The service's environment is that of whoever started it, so the window says where the clients are. */
async function withClients(path: string | undefined): Promise<FilesManage> {
  return { path, clients: (await shell.clients()).map(({ client, folder }) => ({ client, folder })) };
}

/** For a file or a folder, or without `path` for all that the clients have. */
export function ManageDialog({ path }: { path?: string }) {
  const { data, error } = useQuery({
    queryKey: ["files-found", useId()],
    queryFn: async () => rpc("files.manage", { ...(await withClients(path)), dry_run: true }),
    staleTime: "static",
  });
  const fresh = data?.items.filter(({ managed }) => !managed) ?? [];
  const count = fresh.length;

  async function manage() {
    const found = (await change("files.manage", await withClients(path))).items.filter(({ managed }) => !managed);
    // The reply also has those that were passed over.
    const now = new Set((await rpc("files.list", {})).items.map((file) => file.path));
    toast(t("managed", { count: found.filter((file) => now.has(file.path)).length }));
  }

  return (
    <FormDialog
      title={t("manageTitle")}
      size="wide"
      submitLabel={count > 0 ? t("manage", { count }) : t("manageNone")}
      canSubmit={count > 0}
      onSubmit={manage}
    >
      {!data && <Pending error={error} />}
      {data && count === 0 && <Notice>{t(data.items.length > 0 ? "allManaged" : "noneFound")}</Notice>}
      {count > 0 && (
        <>
          <p>{t("manageText")}</p>
          <FoundFiles files={fresh} />
        </>
      )}
    </FormDialog>
  );
}

export function ReleaseDialog({ file: { path, taken_out } }: { file: ManagedFile }) {
  const name = fileName(path);
  return (
    <FormDialog
      title={t("releaseTitle", { name })}
      submitLabel={t("release")}
      onSubmit={() => change("files.release", { path }).then(() => toast(t("released", { name })))}
    >
      <p>{t("releaseText")}</p>
      {taken_out > 0 && <Notice tone="attention">{t("releasePutsBack")}</Notice>}
    </FormDialog>
  );
}

/** The reply has the line, which may be a secret. It is never shown. */
export function RemoveFlagDialog({ path, flag: { id, line, reasons } }: { path: string; flag: FileFlag }) {
  const name = fileName(path);
  return (
    <FormDialog
      title={t("removeTitle", { line, name })}
      submitLabel={t("removeLine", { line })}
      destroys
      onSubmit={() => change("files.remove", { id }).then(() => toast(t("removed", { name })))}
    >
      <Notice tone="danger">
        <ReasonList reasons={reasons} />
      </Notice>
      <p>{t("removeText")}</p>
    </FormDialog>
  );
}
