import { QueryClient } from "@tanstack/react-query";
import type { Event } from "./protocol";

export const cache = new QueryClient({
  defaultOptions: {
    // Events say when to read again. What is off screen is dropped, so no erased text lingers here.
    queries: { staleTime: Infinity, gcTime: 0, retry: false, networkMode: "always", refetchOnWindowFocus: false },
  },
});

const EVERYTHING = [""];
/** What is worked out from all memories. */
const DIGESTS = ["overview.", "person.", "subject.find", "audit.findings", "rules."];

/** The start of the names of the methods whose replies an event outdates. */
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
    ...DIGESTS,
  ],
  review: ["review.", "memory.details", "overview.", "subject.find"],
  projects: ["project.", "import.list", "recall.", "check.", "session.", "memory.", "review.", "gate.", ...DIGESTS],
  agents: ["agent."],
  // Pausing everything changes what each memory and count says about being served.
  status: ["service.", "recall.", "session.", "settings.", "memory.", "overview."],
  sessions: ["session.", "subject.find"],
  activity: ["audit.list", "session.list", "import.list", "memory.details", "overview.", "backup.list"],
};

/** These read the text of every memory, which is too much work to repeat for each write of an agent. */
const SCANS = ["subject.find", "person.untagged", "audit.findings"];

const sleep = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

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
      await cache.invalidateQueries({ predicate: ({ queryKey }) => methods.has(String(queryKey[0])) });
      await sleep(restAfter(performance.now() - started));
    }
    running = false;
  }
  return (methods: string[]) => {
    methods.forEach((method) => waiting.add(method));
    if (!running && waiting.size > 0) void drain();
  };
}

const soon = refresher((took) => Math.min(1000, Math.max(80, took)));
const seldom = refresher((took) => Math.min(15_000, Math.max(2000, 5 * took)));

function methodsOnShow(prefixes: string[]): string[] {
  const queries = cache.getQueryCache().getAll();
  return queries
    .map(({ queryKey }) => String(queryKey[0]))
    .filter((method) => prefixes.some((prefix) => method.startsWith(prefix)));
}

export function refresh() {
  soon(methodsOnShow(EVERYTHING));
}

export function refreshAfter(event: Pick<Event, "type">) {
  const prefixes = OUTDATED[event.type];
  if (!prefixes) return refresh();
  const methods = methodsOnShow(prefixes);
  soon(methods.filter((method) => !SCANS.includes(method)));
  seldom(methods.filter((method) => SCANS.includes(method)));
}
