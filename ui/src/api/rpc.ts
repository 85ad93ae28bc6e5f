// Calls to the service. They run side by side, on a pool of connections.
import { type ExportMethod, type Method, type Params, type Reply, shell } from "./bridge";
import { requireConsent, unseenChanges } from "./fileConsent";
import { followJob, isJob } from "./jobs";
import type { FileChange } from "./protocol";

let lastChange: Promise<unknown> = Promise.resolve();

/** A job waits for the changes before it, such as a field that was saved as the click on its button left it. */
export async function rpc<M extends Method>(method: M, params: Params<M>, { background = false } = {}) {
  if (!isJob(method)) return shell.call(method, params);
  await lastChange;
  const dryRun = "dry_run" in params && params.dry_run === true;
  return followJob({ method, dryRun, background }, () => shell.call(method, params));
}

/** Changes are made in the order in which they were asked for. None waits here for a job, which may take minutes. */
export async function rpcInTurn<M extends Method>(
  method: M,
  params: Params<M>,
  shown: FileChange[] = [],
): Promise<Reply<M>> {
  if (isJob(method)) return rpc(method, params);
  const outcome = await inTurn(async () => {
    const unseen = await unseenChanges(method, params, shown);
    return unseen.length > 0 ? { unseen } : { reply: await shell.call(method, params) };
  });
  if (!outcome.unseen) return outcome.reply;
  // The question holds up no other change. The files may change meanwhile, so it is rehearsed again.
  await requireConsent(outcome.unseen);
  return rpcInTurn(method, params, outcome.unseen);
}

function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const reply = lastChange.then(work);
  lastChange = reply.then(
    () => {},
    () => {},
  );
  return reply;
}

/** Asks where to save. The shell streams the export into that file, so its content never enters the page. */
export function saveExport<M extends ExportMethod>(name: string, method: M, params: Params<M>) {
  return followJob({ method }, () => shell.saveExport(name, method, params));
}
