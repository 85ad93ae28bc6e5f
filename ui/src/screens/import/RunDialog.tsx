import { refresh } from "../../api/cache";
import { connection } from "../../api/connection";
import { change } from "../../api/hooks";
import { common } from "../../i18n/common";
import { dotted } from "../../i18n/format";
import { fileName } from "../../lib/paths";
import { createStore, type Store, useStore } from "../../lib/store";
import { navigate, type Route, visit } from "../../navigation/route";
import { Button } from "../../parts/Button";
import { Capped } from "../../parts/Capped";
import { Dialog, DialogBody, DialogFoot } from "../../parts/Dialog";
import { openDialog, useCloseDialog } from "../../parts/dialogs";
import { EraseDialog } from "../../parts/EraseDialog";
import { Notice } from "../../parts/Notice";
import { Progress } from "../../parts/Progress";
import { productName } from "../../products/names";
import { NextSteps } from "./NextSteps";
import { tally } from "./report";
import { Failures, Remarks } from "./ReportView";
import { type Options, type Result, runImports, type Source } from "./runImports";
import { t } from "./text";

interface Outcome {
  results: Result[];
  stopped: boolean;
}

interface Run {
  stop: AbortController;
  progress: Store<number>;
  outcome: Store<Outcome | undefined>;
}

type Origin = Pick<Source, "path" | "product">;

export function batchName({ path, product }: Origin): string {
  if (product) return productName(product);
  if (!path) return t("pasted");
  return /[\\/]projects[\\/][^\\/]+[\\/]memory$/.test(path) ? t("claudeMemory") : fileName(path);
}

export function batchRoute(batch: string, origin: Origin): Route {
  return { screen: "memories", filter: { batch }, filterName: batchName(origin) };
}

export function undoImport(id: string) {
  openDialog(
    <EraseDialog
      title={t("undoTitle")}
      confirmLabel={t("undo")}
      erase={(step) => change("import.undo", { id, ...step })}
      onlyHere
    >
      <p>{t("undoText")}</p>
    </EraseDialog>,
  );
}

/** The import runs outside React, so that no second render can start it twice. */
export function startImport(sources: Source[], options: Options) {
  const run: Run = {
    stop: new AbortController(),
    progress: createStore(0),
    outcome: createStore<Outcome | undefined>(undefined),
  };
  void runImports(sources, options, run.stop.signal, run.progress.set).then((results) => {
    const finished = results.length === sources.length && results.every(({ report }) => report?.state !== "cancelled");
    run.outcome.set({ results, stopped: !finished });
    refresh();
  });
  openDialog(<RunDialog run={run} />);
}

export function JobProgress({ label, progress }: { label: string; progress: Store<number> }) {
  return <Progress label={label} value={useStore(progress)} />;
}

function RunDialog({ run }: { run: Run }) {
  const outcome = useStore(run.outcome);
  const down = useStore(connection).state !== "connected";
  if (outcome) return <Finished {...outcome} />;
  const stop = () => run.stop.abort();
  return (
    <Dialog title={t("running")} onDismiss={stop}>
      <DialogBody>
        <JobProgress label={t("runningText")} progress={run.progress} />
        {down && (
          <Notice tone="attention" alert>
            {t("waiting")}
          </Notice>
        )}
      </DialogBody>
      <DialogFoot>
        <Button onClick={stop}>{t("stop")}</Button>
      </DialogFoot>
    </Dialog>
  );
}

function Finished({ results, stopped }: Outcome) {
  const close = useCloseDialog();
  const { stored, withheld, held, suspicious, duplicate, refused, problems, remarks } = tally(results);
  const batches = results.flatMap(({ id, source, report }) =>
    id && (!report || report.stored + report.held > 0) ? [{ id, ...source }] : [],
  );
  const uncounted = results.some(({ id, report }) => id && !report);
  const only = batches.length === 1 ? batches[0] : undefined;
  const failed = results.some(({ failure }) => failure);
  const unfinished = (stopped || failed) && batches.length > 0;
  const leave = (next: () => void) => () => {
    close();
    next();
  };
  const counts = Object.entries({ stored, withheld, held, duplicate, refused, unreadable: problems.length });
  const memories: Route = only ? batchRoute(only.id, only) : { screen: "memories" };
  const sole = results.length === 1 && !stopped && !failed ? results[0] : undefined;
  // About you is behind the dialog then, and has both what was stored and what waits.
  const onShow = useStore(visit).route?.screen === "about";
  return (
    <Dialog title={t(stopped ? "stopped" : failed ? "failed" : "finished")} size="wide">
      <DialogBody>
        <Failures results={results} />
        {uncounted ? (
          <p>{t("countUnknown")}</p>
        ) : (
          <ul className="links">
            {counts.map(
              ([name, count]) =>
                (count > 0 || name === "stored") && <li key={name}>{t.or(`did.${name}`, name, { count })}</li>,
            )}
          </ul>
        )}
        <Remarks remarks={remarks} />
        {sole?.report && <NextSteps report={sole.report} source={sole.source} />}
        {unfinished && <Notice tone="attention">{t("unfinishedText")}</Notice>}
        {unfinished && !only && (
          <ul className="links">
            <Capped items={batches} first={5}>
              {({ id, path, home }) => (
                <li key={id}>
                  <Button tone="link" onClick={leave(() => undoImport(id))}>
                    {t("undoName", { name: dotted(home?.name, batchName({ path })) })}
                  </Button>
                </li>
              )}
            </Capped>
          </ul>
        )}
      </DialogBody>
      <DialogFoot>
        {only && (
          <Button tone="danger" onClick={leave(() => undoImport(only.id))}>
            {t("undoShort")}
          </Button>
        )}
        <span className="grow" />
        {(onShow ? suspicious : held) > 0 && (
          <Button onClick={leave(() => navigate({ screen: "review" }))}>{t("review")}</Button>
        )}
        {stored > 0 && !onShow && <Button onClick={leave(() => navigate(memories))}>{t("show")}</Button>}
        <Button tone="primary" data-autofocus onClick={close}>
          {common("done")}
        </Button>
      </DialogFoot>
    </Dialog>
  );
}
