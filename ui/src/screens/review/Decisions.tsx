import { ActionButton } from "../../actions/ActionButton";
import { ActionMenu } from "../../actions/ActionMenu";
import type { ReviewItem } from "../../api/protocol";
import { CleanUpDialog } from "../../memory/CleanUp";
import { openDialog } from "../../parts/dialogs";
import { Section } from "../../parts/layout";
import { decide, EditDialog } from "./decide";
import { effectOf, questionOf } from "./describe";
import { SummaryDetails } from "./SummaryDetails";
import { t } from "./text";

/** The answers that an item allows, each named by what it does. `A` always says yes, and `R` no. */
export function Decisions({ item }: { item: ReviewItem }) {
  const question = questionOf(item);
  const [approve, reject] = [() => decide([item], "approve"), () => decide([item], "reject")];
  const [archive, keepBoth] = [() => decide([item], "archive"), () => decide([item], "keep_both")];
  const edit = () => openDialog(<EditDialog item={item} />);

  function buttons() {
    switch (question) {
      case "same_key":
        return (
          <>
            <ActionButton action="review.keepInForce" run={approve} />
            <ActionButton action="review.swap" run={reject} />
          </>
        );
      case "rivals":
      case "contradiction":
        return (
          <>
            <ActionButton action="review.keepNew" run={approve} />
            <ActionButton action="review.keepOld" run={reject} />
            {question === "contradiction" && <ActionButton action="review.bothTrue" run={keepBoth} />}
          </>
        );
      case "near_duplicate":
        return (
          <>
            <ActionButton action="review.merge" run={approve} />
            <ActionButton action="review.keep_both" run={keepBoth} />
          </>
        );
      case "back_in_file":
        return (
          <>
            <ActionButton action="review.reject" run={reject} />
            <ActionButton action="review.archive" run={archive} />
            <ActionButton action="review.approve" run={approve} />
          </>
        );
      default:
        return (
          <>
            <ActionButton
              action="review.reject"
              tone={item.group === "suspicious" ? "primary" : undefined}
              run={reject}
            />
            {question !== "forget" && <ActionButton action="review.edit" run={edit} />}
            <ActionButton action="review.approve" run={approve} />
            {question === "summary" && <ActionButton action="review.approveArchive" run={archive} />}
          </>
        );
    }
  }

  return (
    <>
      <div className="buttons">
        {buttons()}
        <ActionMenu
          items={{
            "review.keepOld": question === "near_duplicate" && reject,
            "review.archive": (question === "recheck" || question === "forget") && archive,
            "memory.cleanUp": () => openDialog(<CleanUpDialog memory={item.proposed.id} />),
          }}
        />
      </div>
      <p className="hint">{effectOf(item)}</p>
      {question === "summary" && (
        <Section title={t("standsFor", { count: item.proposed.derived_from.length })}>
          <SummaryDetails ids={item.proposed.derived_from} />
        </Section>
      )}
    </>
  );
}
