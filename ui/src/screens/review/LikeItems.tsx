import { ActionButton } from "../../actions/ActionButton";
import { useIsOwner } from "../../api/connection";
import type { Decision, ReviewItem } from "../../api/protocol";
import { BATCH } from "../../lib/collections";
import { Section } from "../../parts/layout";
import { decideTogether, everyItem } from "./decide";
import { fromWhom, likeItems } from "./describe";
import { t } from "./text";

interface Props {
  item: ReviewItem;
  loaded: ReviewItem[];
  /** The list has pages that are not loaded, which may hold more of them. */
  partial: boolean;
}

/** Offers one decision for all that are held for the same reason as this item. */
export function LikeItems({ item, loaded, partial }: Props) {
  const isOwner = useIsOwner();
  const like = likeItems(item, loaded);
  if (!isOwner || like.length < 2) return null;
  const run = (decision: Decision) => async () => {
    const all = partial ? likeItems(item, await everyItem({ project: item.project, group: item.group })) : like;
    // No more than one request takes, so that one undo takes it all back.
    decideTogether(all.slice(0, BATCH), decision);
  };
  const values = { count: like.length, from: fromWhom(like) };
  return (
    <Section title={t("like.title")}>
      <p>{t(partial ? "like.atLeast" : "like.text", values)}</p>
      <div className="buttons">
        <ActionButton action="review.rejectLike" run={run("reject")} />
        <ActionButton action="review.approveLike" run={run("approve")} />
      </div>
    </Section>
  );
}
