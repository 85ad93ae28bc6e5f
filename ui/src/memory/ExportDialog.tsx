import { useState } from "react";
import { useProjects, useRpc } from "../api/hooks";
import type { ExportFormat, Select } from "../api/protocol";
import { saveExport } from "../api/rpc";
import { common } from "../i18n/common";
import { dayFromToday } from "../lib/days";
import { openDialog } from "../parts/dialogs";
import { SelectField } from "../parts/fields";
import { FormDialog } from "../parts/FormDialog";
import { Notice } from "../parts/Notice";
import { toast } from "../parts/toasts";
import { projectOptions } from "../project/names";
import { t } from "./exportText";

const EXTENSIONS: Record<ExportFormat, string> = { json: "json", csv: "csv", markdown: "md" };
const FORMATS = Object.keys(EXTENSIONS) as ExportFormat[];

/** `shown` is what the list on screen matches, and `narrowed` says that the owner searched or filtered for it. */
export const exportMemories = (shown?: Select, narrowed = false) =>
  openDialog(<ExportDialog shown={shown} start={narrowed ? "shown" : (shown?.project ?? "all")} />);

function ExportDialog({ shown, start }: { shown: Select | undefined; start: string }) {
  const projects = useProjects();
  const [scope, setScope] = useState(start);
  const [format, setFormat] = useState<ExportFormat>("json");
  const select = scope === "shown" && shown ? shown : scope === "all" ? { all_projects: true } : { project: scope };
  const count = useRpc("memory.list", { ...select, limit: 1 }).data?.total;

  async function save() {
    const name = `mempane-memories-${dayFromToday(0)}.${EXTENSIONS[format]}`;
    const saved = await saveExport(name, "memory.export", { ...select, format });
    if (!saved) return "stay";
    toast(t("exported", { count: saved.entries, path: saved.path }));
  }

  return (
    <FormDialog
      title={t("exportTitle")}
      submitLabel={count ? t("exportCount", { count }) : t("export")}
      canSubmit={!!count}
      onSubmit={save}
    >
      <SelectField
        label={t("exportWhat")}
        hint={count === 0 ? t("exportNothing") : undefined}
        options={[
          ...(shown ? [{ value: "shown", label: t("exportShown") }] : []),
          { value: "all", label: common("allProjects") },
          ...projectOptions(projects),
        ]}
        value={scope}
        onChange={setScope}
      />
      <SelectField
        label={t("exportFormat")}
        hint={t(`export.${format}.hint`)}
        options={FORMATS.map((value) => ({ value, label: t(`export.${value}`) }))}
        value={format}
        onChange={setFormat}
      />
      <Notice tone="attention">{t("exportWarning")}</Notice>
    </FormDialog>
  );
}
