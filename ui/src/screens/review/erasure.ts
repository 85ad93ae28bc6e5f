// What a decision erases. `review.decide` has no dry run, so `memory.erase` gives the preview.
import type { Decision, Erased, ErasureDetails, ReviewItem } from "../../api/protocol";
import { rpc } from "../../api/rpc";
import { batches } from "../../lib/collections";

/** The memories that go, without what is built on them. */
export function memoriesErased({ type, memories, proposed, parts }: ReviewItem, decision: Decision): string[] {
  if (parts) return parts.flatMap((part) => memoriesErased(part, decision));
  if (decision === "approve") return type === "forget" ? [proposed.id] : [];
  if (decision !== "reject") return [];
  if (type === "due") return memories;
  return type === "write" || type === "conflict" || type === "recheck" ? [proposed.id] : [];
}

/** A rejected edit leaves its memory, and only the proposed wording goes. */
export const erasesEdit = ({ type }: ReviewItem, decision: Decision) => type === "edit" && decision === "reject";

export async function previewErasure(ids: string[], with_replaced: boolean | undefined): Promise<Erased> {
  const plans: Erased[] = [];
  for (const batch of batches([...new Set(ids)])) {
    plans.push(await rpc("memory.erase", { ids: batch, with_replaced, dry_run: true }));
  }
  return joinPlans(plans);
}

/** A memory that is built on memories of two plans is in both, and counts once. */
export function joinPlans(plans: Erased[]): Erased {
  const ids = [...new Set(plans.flatMap((plan) => plan.ids))];
  const details = plans.flatMap((plan) => plan.details ?? []);
  const sum = (count: (one: ErasureDetails) => number) => details.reduce((total, one) => total + count(one), 0);
  const twice = plans.reduce((total, plan) => total + plan.ids.length, 0) - ids.length;
  return {
    erased: ids.length,
    ids,
    held: [],
    not_found: [],
    preview: plans.map((plan) => plan.preview).join(),
    file_changes: plans.flatMap((plan) => plan.file_changes ?? []),
    transcripts: [...new Map(plans.flatMap((plan) => plan.transcripts ?? []).map((one) => [one.path, one])).values()],
    details: {
      selected: details.flatMap((one) => one.selected),
      derived: [...new Map(details.flatMap((one) => one.derived).map((one) => [one.id, one])).values()],
      derived_count: Math.max(0, sum((one) => one.derived_count) - twice),
      replaced_count: sum((one) => one.replaced_count),
      revisions: sum((one) => one.revisions),
      review_items: sum((one) => one.review_items),
    },
  };
}
