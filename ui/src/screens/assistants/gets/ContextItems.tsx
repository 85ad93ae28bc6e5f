import { ChevronRight } from "lucide-react";
import type { ContextItem } from "../../../api/protocol";
import { formatKilobytes } from "../../../i18n/format";
import { fileName } from "../../../lib/paths";
import { reveal } from "../../../lib/text";
import { Badge } from "../../../parts/Badge";
import { ServiceMessage } from "../../../parts/ServiceMessage";
import { Verbatim } from "../../../parts/Verbatim";
import { t } from "./text";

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
          <Remarks item={item} />
        </li>
      ))}
    </ul>
  );
}

export function Remarks({ item: { from, unloaded_bytes, remarks = [] } }: { item: ContextItem }) {
  if (!unloaded_bytes && remarks.length === 0) return null;
  return (
    <div className="context-remarks hint">
      {remarks.map((remark, index) => (
        <p key={index}>
          <ServiceMessage error={{ ...remark, args: { ...remark.args, path: fileName(from) } }} />
        </p>
      ))}
      {!!unloaded_bytes && <p>{t("unloaded", { size: formatKilobytes(unloaded_bytes) })}</p>}
    </div>
  );
}

function Line({ item: { kind, from, bytes, managed } }: { item: ContextItem }) {
  return (
    <>
      <span className="context-kind">{t.word("kind", kind)}</span>
      <span className="grow muted">{reveal(from)}</span>
      {managed !== undefined && (
        <Badge text={t(managed ? "managed" : "notManaged")} tone={managed ? "good" : "neutral"} />
      )}
      <span className="muted count">{formatKilobytes(bytes)}</span>
    </>
  );
}
