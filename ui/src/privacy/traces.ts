import type { KeepGround, PersonRef, Ruling, Trace } from "../api/protocol";

/** A person with a record, or only a name. */
export const refOf = ({ id, name }: { id: string; name?: string }): PersonRef => (id ? { id } : (name ?? ""));

/** The officer's own word on a trace as it stands, for an undo to restore. */
export const rulingOn = ({ id, ruled, whose, left_out }: Trace): Ruling => (ruled ? { id, whose, left_out } : { id });

/** What is kept although it is theirs goes to no agent. */
export const isPausedFor = (ground: KeepGround) => ground !== "other_person";

const GROUPS = [
  "undecided",
  "shared",
  "tagged",
  "mention",
  "derived",
  "revision",
  "review",
  "session",
  "somebody_elses",
] as const;
type Group = (typeof GROUPS)[number];

/** What derives from a tagged memory inherits the tag, but is better known by where it came from. */
export const linkOf = ({ link, parent }: Trace) => (link === "tagged" && parent ? "derived" : link);

function groupOf(trace: Trace): Group {
  const { whose, holder, shared_with } = trace;
  if (whose !== "theirs") return whose;
  if (shared_with.length > 0) return "shared";
  if (holder !== "memory") return holder;
  const link = linkOf(trace);
  return link === "weak" ? "mention" : link;
}

export function grouped(traces: Trace[]): [Group, Trace[]][] {
  return GROUPS.map((group): [Group, Trace[]] => [group, traces.filter((trace) => groupOf(trace) === group)]).filter(
    ([, members]) => members.length > 0,
  );
}

export interface Branch {
  trace: Trace;
  depth: number;
}

/** Each trace below the one that it derives from or belongs to. Trees that touch other people come first. */
export function asTree(traces: Trace[]): Branch[] {
  const ids = new Set(traces.map(({ id }) => id));
  const children = new Map<string | undefined, Trace[]>();
  for (const trace of traces) {
    const parent = trace.parent !== undefined && ids.has(trace.parent) ? trace.parent : undefined;
    if (!children.get(parent)?.push(trace)) children.set(parent, [trace]);
  }
  const seen = new Set<Trace>();
  // A rolling summary makes a chain of any length, so this does not recurse.
  function walk(root: Trace): Branch[] {
    const branches: Branch[] = [];
    const waiting = [{ trace: root, depth: 0 }];
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      if (seen.has(next.trace)) continue;
      seen.add(next.trace);
      branches.push(next);
      for (const trace of (children.get(next.trace.id) ?? []).toReversed())
        waiting.push({ trace, depth: next.depth + 1 });
    }
    return branches;
  }
  const isShared = (tree: Branch[]) => Number(tree.some(({ trace }) => trace.shared_with.length > 0));
  // Going through all traces after the roots leaves none out, whatever their parents claim.
  return [...(children.get(undefined) ?? []), ...traces]
    .map(walk)
    .sort((a, b) => isShared(b) - isShared(a))
    .flat();
}
