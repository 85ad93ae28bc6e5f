import { useLayoutEffect, useRef } from "react";
import { cancelJob, type LongJob, longJobs } from "../api/jobs";
import { common } from "../i18n/common";
import { useStore } from "../lib/store";
import { Button } from "./Button";
import { jobName, t } from "./jobText";
import { Progress } from "./Progress";

/** The window's long work. It ends the dialog that is on top, or else the window, so that it is always in reach. */
export function RunningJobs() {
  const jobs = useStore(longJobs);
  return (
    <>
      {/* Apart from the bars, so that each job is announced once and not at every step. */}
      <span className="visually-hidden" aria-live="polite">
        {jobs.map(jobName).join(". ")}
      </span>
      {jobs.length > 0 && (
        <section className="jobs" aria-label={t("running")}>
          {jobs.map((job) => (
            <Job key={job.id} job={job} />
          ))}
        </section>
      )}
    </>
  );
}

function Job({ job }: { job: LongJob }) {
  const name = jobName(job);
  return (
    <div className="job">
      <Progress label={name} value={job.progress} />
      {job.cancellable ? <Cancel job={job} name={name} /> : <span className="hint">{t("toTheEnd")}</span>}
    </div>
  );
}

function Cancel({ job: { id, cancelling }, name }: { job: LongJob; name: string }) {
  // The button goes with its job, and must not take the focus along.
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    const own = button.current;
    return () => {
      if (document.activeElement === own) own?.closest<HTMLElement>("[role=dialog], main")?.focus();
    };
  }, []);
  return (
    <Button
      ref={button}
      aria-label={cancelling ? undefined : t("cancelNamed", { name })}
      aria-disabled={cancelling}
      onClick={() => cancelling || cancelJob(id)}
    >
      {cancelling ? t("cancelling") : common("cancel")}
    </Button>
  );
}
