import "./import.css";
import { useQuery } from "@tanstack/react-query";
import { useId, useState } from "react";
import { previousUnlessErased } from "../../api/erasures";
import { useProjects } from "../../api/hooks";
import type { DateOrder } from "../../api/protocol";
import { common } from "../../i18n/common";
import { dotted } from "../../i18n/format";
import { fileName } from "../../lib/paths";
import { createStore } from "../../lib/store";
import { navigate, visit } from "../../navigation/route";
import { openDialog } from "../../parts/dialogs";
import { Choice, SelectField, SwitchField } from "../../parts/fields";
import { FormDialog } from "../../parts/FormDialog";
import { Notice } from "../../parts/Notice";
import { productName } from "../../products/names";
import { projectOptions } from "../../project/names";
import { ApproveSwitch } from "./ApproveSwitch";
import { isAmbiguousDate, tally } from "./report";
import { Failures, Remarks, ReportView } from "./ReportView";
import { JobProgress, startImport } from "./RunDialog";
import { type Options, runImports, type Source } from "./runImports";
import { t } from "./text";

/** The formats whose records can name a project. */
const NAMING_PROJECTS = ["mempane", "csv", "claude.ai"];

/** Starts with the project on screen, if there is one. A product's list is about the user, and starts with Personal. */
export function previewImport(sources: Source[], project = visit.get().route?.project, keepProjects = !project) {
  const start = sources.some(({ product }) => product) ? { keepProjects: false } : { project, keepProjects };
  openDialog(<ImportDialog sources={sources} start={start} />);
}

function titleOf([first, ...others]: Source[]): string {
  if (others.length > 0) return t("previewMany", { count: others.length + 1 });
  if (first?.product) return t("previewProduct", { name: productName(first.product) });
  return first?.path ? t("previewOne", { name: first.home?.name ?? fileName(first.path) }) : t("previewPasted");
}

function ImportDialog({ sources, start }: { sources: Source[]; start: { project?: string; keepProjects: boolean } }) {
  const projects = useProjects();
  const found = sources.every(({ home }) => home);
  const [chosen, setChosen] = useState(found ? undefined : start.project);
  const [keepProjects, setKeepProjects] = useState(!found && start.keepProjects);
  const [dateOrder, setDateOrder] = useState<DateOrder>();
  const [approve, setApprove] = useState(false);
  const [wantsWatch, setWatch] = useState(false);
  const [move, setMove] = useState(false);
  // A move trusts the file as it is now, and not what is written to it later.
  const watch = wantsWatch && !move;
  const project = chosen ?? projects.find(({ personal }) => personal)?.id ?? "";
  const options: Options = {
    project,
    keep_projects: keepProjects || move,
    keep_everything: move,
    date_order: dateOrder,
  };

  const [progress] = useState(() => createStore(0));
  const preview = useQuery({
    queryKey: ["import-preview", useId(), options],
    queryFn: ({ signal }) => runImports(sources, { ...options, dry_run: true }, signal, progress.set),
    enabled: project !== "",
    staleTime: "static",
    // The fields stay in place, and keep the focus, while another choice is tried.
    placeholderData: previousUnlessErased,
  });
  const sums = preview.data && tally(preview.data);
  const count = sums ? sums.stored + sums.held : 0;
  // A list with nothing new still shows what its product has not forgotten.
  const compares = sources.some(({ product }) => product) && !!sums && sums.duplicate + sums.refused > 0;

  async function submit() {
    const aboutUser =
      sources.some(({ product }) => product) && projects.some((own) => own.personal && own.id === project);
    const screen = visit.get().route?.screen;
    navigate({ screen: aboutUser || screen === "welcome" || screen === "about" ? "about" : "import" });
    startImport(sources, { ...options, approve_procedures: approve, watch });
  }

  return (
    <FormDialog
      title={titleOf(sources)}
      size="wide"
      submitLabel={count > 0 ? t("importCount", { count }) : t(watch ? "watchOnly" : compares ? "compare" : "import")}
      canSubmit={!!sums && !preview.isFetching && (count > 0 || watch || move || compares)}
      onSubmit={submit}
    >
      <p className="muted">
        {dotted(t("nothingYet"), sums?.formats.map((format) => t.word("format", format)).join(", "))}
      </p>
      {!found && (
        <div className="import-target">
          <SelectField
            label={t(move ? "intoOtherwise" : "into")}
            options={projectOptions(projects)}
            value={project}
            onChange={setChosen}
          />
          {!move && sums?.formats.some((format) => NAMING_PROJECTS.includes(format)) && (
            <Choice label={t("keepProjects")} checked={keepProjects} onChange={setKeepProjects} />
          )}
        </div>
      )}
      {(move || sums?.formats.includes("mempane")) && (
        <SwitchField label={t("move")} hint={t("moveHint")} value={move} onChange={setMove} />
      )}
      {(dateOrder ?? sums?.problems.some(isAmbiguousDate)) && <DateChoice value={dateOrder} onChange={setDateOrder} />}
      {preview.isFetching || !sums ? (
        <JobProgress label={common("loading")} progress={progress} />
      ) : (
        <>
          <Failures results={preview.data ?? []} />
          <Remarks remarks={sums.remarks} />
          {preview.data?.some(({ report }) => report && !report.failure) && <ReportView tally={sums} />}
        </>
      )}
      {sums && sums.procedures > 0 && <ApproveSwitch tally={sums} value={approve} onChange={setApprove} />}
      {!move && sources.some(({ path }) => path) && (
        <SwitchField label={t("watch")} hint={t("watchHint")} value={watch} onChange={setWatch} />
      )}
    </FormDialog>
  );
}

function DateChoice({ value, onChange }: { value: DateOrder | undefined; onChange: (order: DateOrder) => void }) {
  return (
    <Notice tone={value ? "neutral" : "attention"}>
      <fieldset>
        <legend>{t("ambiguous")}</legend>
        <div className="choices">
          {(["dmy", "mdy"] as const).map((order) => (
            <Choice
              key={order}
              radio="date-order"
              label={t(`order.${order}`)}
              checked={value === order}
              onChange={() => onChange(order)}
            />
          ))}
        </div>
      </fieldset>
    </Notice>
  );
}
