import type { Office } from "../../api/protocol";
import { dotted, formatAgo } from "../../i18n/format";
import { t as officeWords } from "../../office/text";
import { Card, DetailPane, MainPane } from "../../parts/layout";
import { Row, RowList } from "../../parts/RowList";
import { SafeText } from "../../parts/SafeText";
import { useSelection } from "../../parts/useSelection";
import { ComputerDetail } from "./ComputerDetail";
import { chainLabel, countFindings, policyLabel, summaryOf } from "./describe";
import { Steps } from "./Steps";
import { t } from "./text";

export function Computers({ office }: { office: Office }) {
  const items = office.computers.map((computer) => ({ ...computer, id: computer.fingerprint }));
  const rows = { key: "computers", total: items.length, offset: 0, items };
  const selection = useSelection(rows);
  if (items.length === 0) {
    return (
      <div className="page">
        <Card title={t("noComputers")}>
          <Steps office={office} />
        </Card>
      </div>
    );
  }
  return (
    <>
      <MainPane>
        <p className="pane-top office-summary">{summaryOf(items)}</p>
        <RowList label={officeWords("title")} rows={rows} selection={selection}>
          {(computer) => (
            <Row
              title={<SafeText text={computer.name} oneLine />}
              flag={<span className="hint">{formatAgo(computer.status.made_at)}</span>}
              dimmed={computer.retired}
              badge={policyLabel(computer)}
              facts={dotted(
                t("assistantCount", { count: computer.status.assistants.length }),
                countFindings(computer) > 0 && t("findingCount", { count: countFindings(computer) }),
              )}
              end={chainLabel(computer)}
            />
          )}
        </RowList>
      </MainPane>
      {selection.item && (
        <DetailPane key={selection.id}>
          <ComputerDetail computer={selection.item} />
        </DetailPane>
      )}
    </>
  );
}
