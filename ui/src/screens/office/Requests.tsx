import { Send } from "lucide-react";
import type { OfficeRequest } from "../../api/protocol";
import { formatDate } from "../../i18n/format";
import { isComplete } from "../../office/requests";
import { EmptyState } from "../../parts/EmptyState";
import { DetailPane, MainPane } from "../../parts/layout";
import { Row, RowList } from "../../parts/RowList";
import { useAwaited } from "../../parts/useAwaited";
import { useSelection } from "../../parts/useSelection";
import { t as requestWords } from "../../privacy/requestText";
import { askedAbout } from "./describe";
import { RequestDetail } from "./RequestDetail";
import { t } from "./text";

export function Requests({ requests: items, first }: { requests: OfficeRequest[]; first: string | undefined }) {
  const rows = { key: "requests", total: items.length, offset: 0, items, loading: useAwaited(first, items) };
  const selection = useSelection(rows, first);
  if (items.length === 0) return <EmptyState icon={Send} title={t("noRequests")} text={t("noRequestsText")} />;
  return (
    <div className="desk">
      <MainPane>
        <RowList label={t("requests")} rows={rows} selection={selection}>
          {(asked) => (
            <Row
              title={<bdi>{askedAbout(asked)}</bdi>}
              dimmed={!asked.file}
              badge={{ text: requestWords.word("type", asked.type) }}
              facts={formatDate(asked.issued_at)}
              end={{
                text: t("answeredOf", { answered: asked.answered, all: asked.answered + asked.silent }),
                tone: isComplete(asked) ? "good" : "attention",
              }}
            />
          )}
        </RowList>
      </MainPane>
      {selection.item && (
        <DetailPane key={selection.id}>
          <RequestDetail asked={selection.item} />
        </DetailPane>
      )}
    </div>
  );
}
