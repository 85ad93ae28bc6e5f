import type { ReviewItem } from "../../api/protocol";
import { dotted } from "../../i18n/format";
import { sourceLabel } from "../../memory/describe";
import { reasonText } from "../../memory/reasonText";
import { SafeText } from "../../parts/SafeText";

const why = ({ proposed, reasons }: ReviewItem) =>
  dotted(sourceLabel(proposed).text, [...new Set(reasons.map(reasonText))].join(" "));

/** Every item with all of its text, so that nothing is decided unseen. What they all share is said once. */
export function WholeTexts({ items }: { items: ReviewItem[] }) {
  const [shared, differs] = new Set(items.map(why));
  return (
    <>
      {!differs && <p className="hint">{shared}</p>}
      <ul className="excerpts entries">
        {items.map((item) => (
          <li key={item.id}>
            <div className="grow">
              <SafeText text={item.proposed.text} />
              {differs && <p className="hint">{why(item)}</p>}
            </div>
          </li>
        ))}
      </ul>
    </>
  );
}
