import { CornerDownRight } from "lucide-react";
import type { CSSProperties } from "react";
import type { Erased, Keep, KeepGround, Trace } from "../api/protocol";
import { Capped } from "../parts/Capped";
import { InlineSelect } from "../parts/InlineSelect";
import { Notice } from "../parts/Notice";
import { t } from "./erasureText";
import { asTree, isPausedFor } from "./traces";
import { TraceText } from "./TraceText";

const KEEP_GROUNDS: KeepGround[] = [
  "other_person",
  "legal_obligation",
  "legal_claims",
  "public_interest",
  "expression",
];
const DEEPEST = 4;

/** What an erasure takes, as a tree in which a memory or a session can be kept. */
export function Cascade({ plan, keep, onKeep }: { plan: Erased; keep: Keep[]; onKeep: (keep: Keep[]) => void }) {
  const groundOf = ({ id }: Trace) => keep.find((kept) => kept.id === id)?.ground;
  const setGround = ({ id }: Trace, ground: KeepGround | "") =>
    onKeep([...keep.filter((kept) => kept.id !== id), ...(ground ? [{ id, ground }] : [])]);
  const found = plan.traces?.filter((trace) => trace.whose === "theirs" || groundOf(trace)) ?? [];
  const going = new Set(plan.ids);
  const shared = found.filter(({ id, shared_with }) => shared_with.length > 0 && going.has(id)).length;
  const fates = [
    { value: "" as const, label: t("erase") },
    ...KEEP_GROUNDS.map((value) => ({ value, label: t("keep", { ground: t(`keep.${value}`) }) })),
  ];
  if (found.length === 0) return null;
  return (
    <>
      {shared > 0 && <Notice tone="attention">{t("shared", { count: shared })}</Notice>}
      <ul className="excerpts traces cascade" aria-label={t("cascade")}>
        <Capped items={asTree(found)}>
          {({ trace, depth }) => {
            const ground = groundOf(trace);
            return (
              <li
                key={`${trace.holder}/${trace.id}`}
                aria-level={depth + 1}
                data-depth={depth}
                data-kept={ground}
                style={{ "--depth": Math.min(Math.max(depth - 1, 0), DEEPEST) } as CSSProperties}
              >
                {depth > 0 && <CornerDownRight />}
                {/* A preview counts what is kept as ruled on, which it is not. */}
                <TraceText trace={{ ...trace, ruled: undefined }} />
                {(trace.holder === "memory" || trace.holder === "session") && (
                  <InlineSelect<KeepGround | "">
                    label={t("fateOf", { text: trace.text })}
                    options={fates}
                    value={ground ?? ""}
                    onChange={(next) => setGround(trace, next)}
                  />
                )}
              </li>
            );
          }}
        </Capped>
      </ul>
      {keep.some(({ ground }) => isPausedFor(ground)) && <Notice alert>{t("keptIsPaused")}</Notice>}
    </>
  );
}
