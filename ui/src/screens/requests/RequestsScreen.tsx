import "./requests.css";
import { ClipboardList, ReceiptText } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ActionButton } from "../../actions/ActionButton";
import { useRpc } from "../../api/hooks";
import type { PrivacyRequest } from "../../api/protocol";
import { common } from "../../i18n/common";
import { dotted, formatDate, formatMoment, formatNumber } from "../../i18n/format";
import type { ScreenProps } from "../../navigation/route";
import { Badge } from "../../parts/Badge";
import { ToggleChip } from "../../parts/chips";
import { openDialog } from "../../parts/dialogs";
import { EmptyState, LoadFailed } from "../../parts/EmptyState";
import { DetailPane, MainPane } from "../../parts/layout";
import { Row, RowList } from "../../parts/RowList";
import { useAwaited } from "../../parts/useAwaited";
import { useSelection } from "../../parts/useSelection";
import { t as erasure } from "../../privacy/erasureText";
import { useToldApart } from "../../privacy/namesakes";
import { useOpenRequests } from "../../privacy/openRequests";
import { ReceiptView } from "../../privacy/Receipt";
import { RequestDialog } from "../../privacy/RequestDialog";
import { requester, standing } from "../../privacy/requests";
import { t as requestWords } from "../../privacy/requestText";
import { RequestDetail } from "./RequestDetail";
import { t } from "./text";

export function OpenCount() {
  const open = useOpenRequests();
  if (open.length === 0) return null;
  return <Badge text={formatNumber(open.length)} tone={open.some(({ overdue }) => overdue) ? "danger" : "attention"} />;
}

export function RequestsScreen({ route }: ScreenProps) {
  const [receipts, setReceipts] = useState(false);
  const head = (
    <div className="pane-top">
      <div className="toolbar">
        <div className="chips">
          <ToggleChip
            label={t("register")}
            count={useRpc("request.list", {}).data?.items.length}
            on={!receipts}
            onClick={() => setReceipts(false)}
          />
          <ToggleChip
            label={t("receipts")}
            count={useRpc("receipt.list", {}).data?.items.length}
            on={receipts}
            onClick={() => setReceipts(true)}
          />
        </div>
        <ActionButton action="request.add" tone="primary" run={() => openDialog(<RequestDialog />)} />
      </div>
    </div>
  );
  return (
    <div className="desk">{receipts ? <Receipts head={head} /> : <Register head={head} first={route.request} />}</div>
  );
}

function Register({ head, first }: { head: ReactNode; first: string | undefined }) {
  const { data, error } = useRpc("request.list", {});
  const items = data?.items ?? [];
  const awaited = useAwaited(first, items);
  const rows = { key: "requests", total: items.length, offset: 0, items, loading: !data || awaited };
  const selection = useSelection(rows, first);
  return (
    <>
      <MainPane>
        {head}
        {!data && error && <LoadFailed error={error} />}
        {data && items.length === 0 && (
          <EmptyState icon={ClipboardList} title={t("emptyTitle")} text={t("emptyText")} />
        )}
        {items.length > 0 && (
          <RowList label={t("register")} rows={rows} selection={selection}>
            {(request) => <RequestRow request={request} />}
          </RowList>
        )}
      </MainPane>
      {selection.item && (
        <DetailPane key={selection.id}>
          <RequestDetail request={selection.item} />
        </DetailPane>
      )}
    </>
  );
}

function RequestRow({ request }: { request: PrivacyRequest }) {
  return (
    <Row
      title={<bdi>{requester(request)}</bdi>}
      dimmed={!!request.outcome}
      badge={{ text: requestWords.word("type", request.type) }}
      facts={dotted(formatDate(request.received_at), useToldApart(request.subject))}
      end={standing(request)}
    />
  );
}

function Receipts({ head }: { head: ReactNode }) {
  const { data, error } = useRpc("receipt.list", {});
  const items = (data?.items ?? []).toSorted((a, b) => b.audit_seq - a.audit_seq);
  const rows = { key: "receipts", total: items.length, offset: 0, items, loading: !data };
  const selection = useSelection(rows);
  return (
    <>
      <MainPane>
        {head}
        {!data && error && <LoadFailed error={error} />}
        {data && items.length === 0 && (
          <EmptyState icon={ReceiptText} title={t("noReceiptsTitle")} text={t("noReceiptsText")} />
        )}
        {items.length > 0 && (
          <RowList label={t("receipts")} rows={rows} selection={selection}>
            {({ erased_at, memories, ground }) => (
              <Row
                title={formatMoment(erased_at)}
                badge={{ text: common("memories", { count: memories }) }}
                facts={erasure.word("ground", ground)}
              />
            )}
          </RowList>
        )}
      </MainPane>
      {selection.item && (
        <DetailPane key={selection.id}>
          <h2 className="detail-text">{t("receipt")}</h2>
          <ReceiptView receipt={selection.item} />
        </DetailPane>
      )}
    </>
  );
}
