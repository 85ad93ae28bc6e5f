// Runs imports in the service, one after the other, and follows them.
import { hasCode } from "../../api/errors";
import type { ImportReport, ImportStart, Product } from "../../api/protocol";
import { rpc } from "../../api/rpc";
import { sleep } from "../../lib/sleep";

export interface Source {
  path?: string;
  text?: string;
  /** Whose list of memories the text is. */
  product?: Product;
  /** For what was found on this computer: its project, or how to make one. */
  home?: { project?: string; folder?: string; name: string };
}

export interface Result {
  source: Source;
  /** It started. Without a report too, nobody knows how far it got. */
  id?: string;
  report?: ImportReport;
  failure?: unknown;
}

type Target = Pick<ImportStart, "project" | "new_project">;
export type Options = Omit<ImportStart, "path" | "text" | "product" | "new_project">;

async function follow(id: string, { dry_run }: Options, stop: AbortSignal, onProgress: (done: number) => void) {
  for (let wait = 10; ; wait = Math.min(200, wait * 2)) {
    await sleep(wait);
    try {
      if (stop.aborted) await rpc("import.cancel", { id });
      const report = await rpc("import.status", { id });
      if (report.state !== "running") return report;
      onProgress(report.progress);
    } catch (error) {
      // Only the service knows how much was stored before it went away, so a real import waits for it.
      if (dry_run || stop.aborted || !hasCode(error, "unavailable")) throw error;
    }
  }
}

/** A folder's memory and its instructions share one new project, which the first of them makes. */
async function targetOf({ home }: Source, options: Options, earlier: Result[]): Promise<Target> {
  if (!home || home.project) return { project: home?.project ?? options.project };
  const { name, folder } = home;
  const siblings = earlier.filter(({ source }) => source.home?.name === name && source.home.folder === folder);
  const batches = siblings.length > 0 && !options.dry_run ? (await rpc("import.list", {})).items : [];
  const made = batches.find((batch) => siblings.some(({ id }) => id === batch.id));
  return made ? { project: made.project } : { project: undefined, new_project: { name, path: folder } };
}

/** A source that fails does not hold up the others. */
export async function runImports(
  sources: Source[],
  options: Options,
  stop: AbortSignal,
  onProgress: (done: number) => void,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const source of sources) {
    if (stop.aborted) break;
    const show = (done: number) => onProgress((results.length + done) / sources.length);
    show(0);
    let id: string | undefined;
    try {
      const { path, text, product } = source;
      const target = await targetOf(source, options, results);
      ({ id } = await rpc("import.start", { ...options, path, text, product, ...target }));
      const report = await follow(id, options, stop, show);
      results.push({ source, id, report, failure: report.failure });
    } catch (failure) {
      results.push({ source, id, failure });
      if (hasCode(failure, "unavailable")) break;
    }
  }
  return results;
}
