// Follows the calls of this window that may take long.
import { createStore } from "../lib/store";
import { type Method, shell } from "./bridge";
import { hasKey } from "./errors";
import type { Methods, RunningJob } from "./protocol";

export type JobMethod = { [M in Method]: Methods[M]["kind"] extends "job" ? M : never }[Method];

/** Whether each can be cancelled. */
const JOBS: Record<JobMethod, boolean> = {
  "audit.export": true,
  "audit.findings": true,
  "audit.record": true,
  "audit.verify": true,
  "backup.create": true,
  "backup.delete": true,
  "backup.restore": false,
  "evidence.verify": true,
  "files.preview": true,
  "firm.answer": true,
  "firm.open": true,
  "firm.rule": true,
  "firm.show": true,
  "import.undo": true,
  "memory.erase": true,
  "memory.export": true,
  "memory.share": false,
  "memory.write_many": true,
  "office.collect": true,
  "office.receipt": true,
  "office.report": true,
  "person.untagged": true,
  "policy.report": true,
  "project.delete": true,
  "project.recheck": true,
  "project.reset": true,
  "rules.run": true,
  "store.verify": true,
  "subject.erase": true,
  "subject.export": true,
  "subject.find": true,
  "subject.rule": true,
};

export const isJob = (method: string): method is JobMethod => Object.hasOwn(JOBS, method);

/** In milliseconds. Most jobs are over by then, and are never shown. */
const LONG = 500;
const POLL = 250;

export interface JobCall {
  method: JobMethod;
  dryRun?: boolean;
  /** It reads again what is on show, so nobody is waiting for it. */
  background?: boolean;
}

export type LongJob = JobCall & Pick<RunningJob, "id" | "progress"> & { cancellable: boolean; cancelling?: boolean };

interface InFlight extends JobCall {
  madeAt: number;
  job?: RunningJob;
  cancelling?: boolean;
}

const inFlight = new Set<InFlight>();
let timer: ReturnType<typeof setTimeout> | undefined;

/** Oldest first. */
export const longJobs = createStore<LongJob[]>([]);

export async function followJob<T>(call: JobCall, run: () => Promise<T>): Promise<T> {
  const entry = { ...call, madeAt: Date.now() };
  inFlight.add(entry);
  pollAfter(LONG);
  try {
    return await run();
  } finally {
    inFlight.delete(entry);
    publish();
  }
}

export async function cancelJob(id: string) {
  try {
    await shell.call("job.cancel", { id });
  } catch (error) {
    // Otherwise it has just finished, and its own reply says how.
    if (!hasKey(error, "no_such_job")) throw error;
  }
  for (const call of inFlight) if (call.job?.id === id) call.cancelling = true;
  publish();
}

const awaited = () => [...inFlight].filter(({ background }) => !background);

function pollAfter(delay: number) {
  if (timer === undefined && awaited().length > 0) timer = setTimeout(poll, delay);
}

/** No event tells of a job's progress. */
async function poll() {
  if (awaited().some(({ madeAt }) => Date.now() - madeAt >= LONG)) {
    // If the service is gone, the job's own call says so.
    const listed = await shell.call("job.list", {}).catch(() => undefined);
    pair(listed?.items ?? []);
    publish();
  }
  timer = undefined;
  pollAfter(POLL);
}

/** The shell lists this window's jobs alone. A call knows no id, so it takes its method's first free one. */
function pair(running: RunningJob[]) {
  const calls = [...inFlight];
  const isFree = ({ id }: RunningJob) => calls.every(({ job }) => job?.id !== id);
  for (const call of calls) {
    const isOwn = (job: RunningJob) => (call.job ? job.id === call.job.id : job.method === call.method && isFree(job));
    call.job = running.find(isOwn) ?? call.job;
  }
}

function publish() {
  const long = awaited().flatMap(({ job, method, dryRun, cancelling }) =>
    job && Date.now() - Date.parse(job.started_at) >= LONG
      ? [{ id: job.id, progress: job.progress, method, dryRun, cancellable: JOBS[method], cancelling }]
      : [],
  );
  if (long.length > 0 || longJobs.get().length > 0) longJobs.set(long);
}
