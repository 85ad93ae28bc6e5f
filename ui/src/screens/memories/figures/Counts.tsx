import "./figures.css";
import { useRpc } from "../../../api/hooks";
import type { FigureName } from "../../../api/protocol";
import { formatNumber } from "../../../i18n/format";
import { navigate } from "../../../navigation/route";
import { showRowsOf } from "./showRows";
import { t } from "./text";

/** How a project stands. What expires, has expired or is paused is counted by the chips below. */
export function Counts({ project }: { project: string | undefined }) {
  const overview = useRpc("overview.get", { project }).data;
  // The room is kept, so that the list does not jump when the counts arrive.
  if (!overview) return <div className="counts" />;
  const figure = (name: FigureName) => {
    const found = overview.figures.find((candidate) => candidate.name === name);
    const text = t.word("figure", name);
    return { text, count: found?.count ?? 0, open: () => found && showRowsOf(project)(text, found.filter) };
  };
  const usual = (["served", "learned_this_week", "read_this_week"] as const).map(figure);
  const waiting = [
    { text: t("toReview"), count: overview.to_review, open: () => navigate({ screen: "review", reviewOf: project }) },
    figure("overdue"),
  ].filter(({ count }) => count > 0);
  return (
    <div className="counts">
      {[...usual, ...waiting].map(({ text, count, open }, index) => (
        <button key={text} type="button" data-tone={index < usual.length ? undefined : "attention"} onClick={open}>
          <strong className="count">{formatNumber(count)}</strong> <span>{text}</span>
        </button>
      ))}
    </div>
  );
}
