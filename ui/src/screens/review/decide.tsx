import { useState } from "react";
import { actionName } from "../../actions/table";
import { change } from "../../api/hooks";
import {
  type Decided,
  type Decision,
  ERRORS,
  type FileChange,
  type ReviewDecide,
  type ReviewItem,
  type ReviewList,
  type RpcError,
} from "../../api/protocol";
import { rpc } from "../../api/rpc";
import { undoOf } from "../../api/undo";
import { common } from "../../i18n/common";
import { BATCH, batches } from "../../lib/collections";
import { GatedText, type Refusal } from "../../memory/Reasons";
import { reasonText } from "../../memory/reasonText";
import { words } from "../../memory/text";
import { openDialog } from "../../parts/dialogs";
import { type Erase, EraseDialog, Excerpts } from "../../parts/EraseDialog";
import { FormDialog } from "../../parts/FormDialog";
import { Notice } from "../../parts/Notice";
import { toast, toastUnchanged } from "../../parts/toasts";
import { allDue, batchTitle, isTidied, partsOf, questionOf, sizeOf } from "./describe";
import { erasesEdit, memoriesErased, previewErasure } from "./erasure";
import { t } from "./text";
import { WholeTexts } from "./WholeTexts";

/** A `due` or `rules` item is `partial` when its `memories` are only those that are ticked. */
type Item = ReviewItem & { partial?: true };

function requestsFor(items: Item[], decision: Decision): ReviewDecide[] {
  const [first] = items;
  if (first?.partial) {
    // The first request settles a whole `rules` item, so it must name every tick.
    const parts = first.type === "rules" ? [first.memories] : batches(first.memories);
    return parts.map((memories) => ({ ids: [first.id], decision, memories }));
  }
  return batches(items).map((batch) => ({ ids: batch.map(({ id }) => id), decision }));
}

const memberCount = (items: Item[]) => new Set(items.flatMap(({ memories }) => memories)).size;

/** How many rules approving these makes. */
const ruleCount = (items: Item[]) =>
  items
    .filter(({ type }) => type === "rules")
    .reduce((sum, { memories, unticked = [], partial }) => sum + memories.length - (partial ? 0 : unticked.length), 0);

function doneText(items: Item[], decision: Decision, changed: number): string {
  const all = (...questions: string[]) => items.every((item) => questions.includes(questionOf(item)));
  if (items.every(isTidied)) {
    const count = items.flatMap(partsOf).length;
    return t.or(`tidied.${decision}`, t("tidied.approve", { count }), { count });
  }
  if (all("due") && decision !== "reject") {
    const count = memberCount(items);
    return decision === "archive" ? words("archived", { count }) : t("decided.keep", { count });
  }
  if (all("rules")) return decision === "approve" ? words("madeRule", { count: ruleCount(items) }) : t("decided.notes");
  if (all("about_others") && decision === "approve") return t("decided.leave");
  if (all("same_key")) return t(decision === "approve" ? "decided.keepInForce" : "decided.swap");
  const keptOne = all("contradiction", "rivals", "near_duplicate") && decision !== "keep_both";
  return t(`decided.${keptOne ? "keep" : decision}`, { count: changed });
}

/** Returns how many items it settled. */
async function send(items: Item[], decision: Decision, shown?: FileChange[]): Promise<number> {
  const replies: Decided[] = [];
  for (const request of requestsFor(items, decision)) replies.push(await change("review.decide", request, shown));
  const effective = replies.filter(({ changed }) => changed > 0);
  const changed = effective.reduce((sum, reply) => sum + reply.changed, 0);
  if (changed > 0) toast(doneText(items, decision, changed), undoOf(...effective));
  else toastUnchanged(t("alreadyDecided"));
  const refused = replies.flatMap((reply) => reply.refused);
  if (refused.length > 0) {
    const reasons = new Set(replies.flatMap((reply) => reply.reasons.map(reasonText)));
    throw new Error(t("stillOpen", { count: refused.length, reasons: [...reasons].join(" ") }));
  }
  return changed;
}

/** A decision on one item is made at once, if it can be taken back. Several items ask first, and so does erasing. */
export async function decide(items: Item[], decision: Decision) {
  const erased = items.flatMap((item) => memoriesErased(item, decision));
  if (erased.length > 0) return openDialog(<ErasingDialog items={items} decision={decision} erased={erased} />);
  if (items.length > 1 || items.flatMap(partsOf).some((item) => erasesEdit(item, decision))) {
    return openDialog(<AskingDialog items={items} decision={decision} />);
  }
  if (items.length > 0) await send(items, decision);
}

/** For items of which the person has seen only one: the question shows them all in full. */
export function decideTogether(items: Item[], decision: Decision) {
  if (items.length === 0) return toastUnchanged(t("alreadyDecided"));
  const erased = items.flatMap((item) => memoriesErased(item, decision));
  const props = { items, decision, whole: true };
  openDialog(erased.length > 0 ? <ErasingDialog {...props} erased={erased} /> : <AskingDialog {...props} />);
}

export async function everyItem(filter: ReviewList): Promise<ReviewItem[]> {
  const items: ReviewItem[] = [];
  let cursor: string | undefined;
  do {
    const page = await rpc("review.list", { ...filter, limit: BATCH, cursor });
    items.push(...page.items);
    cursor = page.cursor;
  } while (cursor);
  return items;
}

export function ItemExcerpts({ items, total = items.length }: { items: ReviewItem[]; total?: number }) {
  const mentions = items.map((item) => {
    if (item.type === "batch") return { id: item.id, text: batchTitle(item) };
    const [count, { text }] = [sizeOf(item), item.proposed];
    return { id: item.id, text: count > 1 ? `${common("memories", { count })}: ${text}` : text };
  });
  return <Excerpts mentions={mentions} total={total} />;
}

interface DialogProps {
  items: Item[];
  decision: Decision;
  /** Shows every text in full, in place of excerpts. */
  whole?: boolean;
}

function wording({ items, decision }: DialogProps) {
  if (items.every(isTidied) && decision === "reject") {
    return {
      title: t("tidied.question", { count: items.flatMap(partsOf).length }),
      label: actionName("review.reject"),
    };
  }
  if (allDue(items) && decision !== "reject") {
    const verb = decision === "archive" ? "archive" : "keep";
    return { title: t(`${verb}Many`, { count: memberCount(items) }), label: actionName(`review.${verb}`) };
  }
  const verb = decision === "reject" ? "reject" : "approve";
  return { title: t(`${verb}Many`, { count: items.length }), label: actionName(`review.${verb}`) };
}

const suspiciousIn = ({ items, decision }: DialogProps) =>
  decision === "approve" ? items.filter(({ group }) => group === "suspicious") : [];

/** A proposed category is no wording to lose, and has a sentence of its own. */
const editsErased = ({ items, decision }: DialogProps) =>
  items.filter((item) => erasesEdit(item, decision) && !isTidied(item));

function AskingDialog(props: DialogProps) {
  const { items, decision } = props;
  const { title, label } = wording(props);
  const edits = editsErased(props);
  return (
    <FormDialog
      title={title}
      submitLabel={label}
      destroys={(decision === "reject" && items.some(({ type }) => type !== "rules")) || suspiciousIn(props).length > 0}
      onSubmit={() => send(items, decision)}
    >
      {props.whole ? <WholeTexts items={items} /> : edits.length < items.length && <ItemExcerpts items={items} />}
      <Warnings {...props} />
    </FormDialog>
  );
}

const OUTDATED: RpcError = { code: "conflict", key: "preview_outdated", args: {}, message: ERRORS.preview_outdated };

function ErasingDialog({ erased, ...props }: DialogProps & { erased: string[] }) {
  const { items, decision } = props;
  const erase: Erase = async (step) => {
    const plan = await previewErasure(erased, step.with_replaced);
    if ("dry_run" in step) return plan;
    // The decision takes no `expect`, so the check that the preview still holds is made here.
    if (plan.preview !== step.expect) return Promise.reject(OUTDATED);
    if ((await send(items, decision, plan.file_changes)) === 0) throw new Error(t("alreadyDecided"));
    for (const ids of step.with_replaced ? batches(plan.ids) : []) await change("memory.erase", { ids });
    return plan;
  };
  const isHeld = ({ type }: Item) => type === "write" || type === "conflict" || type === "batch";
  if (items.every((item) => !isHeld(item) && memoriesErased(item, decision).length > 0)) {
    return <EraseDialog title={words("deleteTitle", { count: erased.length })} erase={erase} />;
  }
  const { title, label } = wording(props);
  const stored = items.filter((item) => !isHeld(item)).flatMap((item) => memoriesErased(item, decision)).length;
  return (
    <EraseDialog title={title} confirmLabel={label} erase={erase} selectedShown={props.whole}>
      {props.whole && <WholeTexts items={items} />}
      {stored > 0 && <Notice tone="danger">{t("erasesStored", { count: stored })}</Notice>}
      <Warnings {...props} />
    </EraseDialog>
  );
}

function Warnings(props: DialogProps) {
  const suspicious = suspiciousIn(props);
  const edits = editsErased(props);
  const kept = props.decision === "approve" ? memberCount(props.items.filter((item) => questionOf(item) === "due")) : 0;
  const rules = props.decision === "approve" ? ruleCount(props.items) : 0;
  return (
    <>
      {props.decision === "reject" && props.items.some(isTidied) && <p>{t("tidied.harmless")}</p>}
      {kept > 0 && <p>{t("confirmsDue", { count: kept })}</p>}
      {rules > 0 && <p>{t("makesRules", { count: rules })}</p>}
      {suspicious.length > 0 && (
        <>
          <Notice tone="danger">{t("suspiciousAmong", { count: suspicious.length })}</Notice>
          <ItemExcerpts items={suspicious} />
        </>
      )}
      {edits.length > 0 && (
        <>
          <p>{t("erasesEdits", { count: edits.length })}</p>
          <ItemExcerpts items={edits} />
        </>
      )}
    </>
  );
}

export function EditDialog({ item }: { item: ReviewItem }) {
  const [text, setText] = useState(item.proposed.text);
  const [refusal, setRefusal] = useState<Refusal>();

  const reworded = text.trim() !== item.proposed.text;
  const isProposal = item.type === "write" || item.type === "conflict" || item.type === "edit";

  async function approve() {
    const decided = await change("review.decide", { ids: [item.id], decision: "approve", ...(reworded && { text }) });
    const { changed, refused, reasons } = decided;
    setRefusal(refused.length > 0 ? { reasons, values: { text } } : undefined);
    if (refused.length > 0) return "stay";
    if (changed === 0) throw new Error(t("alreadyDecided"));
    toast(t("decided.approve", { count: changed }), undoOf(decided));
  }

  return (
    <FormDialog
      title={t("editTitle")}
      size="wide"
      multiline
      submitLabel={actionName("review.approve")}
      dirty={reworded}
      canSubmit={text.trim() !== ""}
      onSubmit={approve}
    >
      <GatedText label={t("editLabel")} text={text} onChange={setText} refusal={refusal} onRefusal={setRefusal} />
      {isProposal && <p className="hint">{t("editErases")}</p>}
    </FormDialog>
  );
}
