import "./agents.css";
import { ChevronRight } from "lucide-react";
import type { ContextItem } from "../../api/protocol";
import { formatKilobytes } from "../../i18n/format";
import { reveal } from "../../lib/text";
import { Verbatim } from "../../parts/Verbatim";
import { t } from "./inspectText";

/** Mempane's own items unfold to their text. */
export function ContextItems({ items }: { items: ContextItem[] }) {
  return (
    <ul className="excerpts context-items">
      {items.map((item) => (
        <li key={`${item.kind}/${item.from}`}>
          {item.text ? (
            <details>
              <summary className="context-item">
                <ChevronRight />
                <Line item={item} />
              </summary>
              <Verbatim text={item.text} />
            </details>
          ) : (
            <div className="context-item">
              <Line item={item} />
            </div>
          )}
        </li>
      ))}
    </ul>
  );
}

function Line({ item: { kind, from, bytes } }: { item: ContextItem }) {
  return (
    <>
      <span className="context-kind">{t.word("kind", kind)}</span>
      <span className="grow muted">{reveal(from)}</span>
      <span className="muted count">{formatKilobytes(bytes)}</span>
    </>
  );
}
