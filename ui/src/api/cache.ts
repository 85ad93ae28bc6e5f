import { type Query, QueryClient } from "@tanstack/react-query";
import { sleep } from "../lib/sleep";
import { hasKey } from "./errors";
import { isJob } from "./jobs";
import type { Event } from "./protocol";

export const cache = new QueryClient({
  defaultOptions: {
    // Events say when to read again. What is off screen is dropped, so no erased text lingers here.
    queries: { staleTime: Infinity, gcTime: 0, retry: false, networkMode: "always", refetchOnWindowFocus: false },
  },
});

const EVERYTHING = [""];
/** What is worked out from all memories. */
const DIGESTS = ["about.", "overview.", "person.", "subject.find", "audit.findings", "rules."];
/** What reaches a model without its asking. */
const DELIVERIES = ["profile.", "client.", "files.list"];

/** The start of the names of the methods whose replies an event outdates. An erasure goes by no such list. */
const OUTDATED: Partial<Record<Event["type"], string[]>> = {
  memories: [
    "memory.",
    "import.list",
    "recall.",
    "check.",
    "project.list",
    "agent.list",
    "review.",
    "audit.get",
    "policy.",
    ...DIGESTS,
    ...DELIVERIES,
  ],
  review: ["about.", "review.", "memory.details", "overview.", "subject.find", ...DELIVERIES],
  projects: [
    "project.",
    "import.list",
    "recall.",
    "check.",
    "session.",
    "memory.",
    "review.",
    "gate.",
    ...DIGESTS,
    ...DELIVERIES,
  ],
  agents: ["about.", "agent.", ...DELIVERIES],
  // Pausing everything changes what each memory and count says about being served.
  status: ["about.", "service.", "recall.", "session.", "settings.", "memory.", "overview.", ...DELIVERIES],
  files: ["memory.", "review.", ...DELIVERIES],
  sessions: ["session.", "subject.find"],
  activity: ["audit.list", "session.list", "import.list", "memory.details", "overview.", "backup.list"],
  terminal: ["terminal."],
  firm: ["policy.", "firm.", "office.", "request.", "audit.record"],
};

/** A first read that is still under way may have begun before the change, so it is followed by another. */
async function readAgain(query: Query) {
  if (query.isStatic()) return;
  const firstRead = query.state.data === undefined && query.state.fetchStatus === "fetching";
  if (firstRead) await query.promise?.catch(() => {});
  if (!hasKey(query.state.error, "cancelled")) await cache.invalidateQueries({ queryKey: query.queryKey, exact: true });
}

/** Reads again, one round at a time, and rests after each: a busy agent cannot stall the window. */
function refresher(restAfter: (took: number) => number) {
  const waiting = new Set<string>();
  let running = false;
  async function drain() {
    running = true;
    await sleep(15);
    while (waiting.size > 0) {
      const methods = new Set(waiting);
      waiting.clear();
      const started = performance.now();
      const outdated = cache.getQueryCache().findAll({ predicate: ({ queryKey }) => methods.has(String(queryKey[0])) });
      await Promise.all(outdated.map(readAgain));
      await sleep(restAfter(performance.now() - started));
    }
    running = false;
  }
  return (methods: string[]) => {
    methods.forEach((method) => waiting.add(method));
    if (!running && waiting.size > 0) void drain();
  };
}

const briefRest = (took: number) => Math.min(1000, Math.max(80, took));
const soon = refresher(briefRest);
// A job reads every memory. No list waits for that, and it is too much work to repeat for each write of an agent.
const jobsSoon = refresher(briefRest);
const jobsSeldom = refresher((took) => Math.min(15_000, Math.max(2000, 5 * took)));

function methodsOnShow(prefixes: string[]): string[] {
  const queries = cache.getQueryCache().getAll();
  return queries
    .map(({ queryKey }) => String(queryKey[0]))
    .filter((method) => prefixes.some((prefix) => method.startsWith(prefix)));
}

function refreshMethods(prefixes: string[], jobs: typeof soon) {
  const methods = methodsOnShow(prefixes);
  soon(methods.filter((method) => !isJob(method)));
  jobs(methods.filter(isJob));
}

export function refresh() {
  refreshMethods(EVERYTHING, jobsSoon);
}

export function refreshAfter(event: Pick<Event, "type">) {
  const prefixes = OUTDATED[event.type];
  if (prefixes) refreshMethods(prefixes, jobsSeldom);
  else refresh();
}

/** Also what was cancelled, and previews, which no event reads again. */
export function retryFailed() {
  const failed = cache.getQueryCache().findAll({ type: "active", predicate: ({ state }) => state.status === "error" });
  // Whoever shows the query shows its error.
  for (const query of failed) query.fetch().catch(() => {});
}
