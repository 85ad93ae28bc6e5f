import "./office.css";
import { Laptop } from "lucide-react";
import { useState } from "react";
import { ActionButton } from "../../actions/ActionButton";
import { change, useRpc } from "../../api/hooks";
import { useStore } from "../../lib/store";
import type { ScreenProps } from "../../navigation/route";
import { AskDialog } from "../../office/AskDialog";
import { t as office } from "../../office/text";
import { Button } from "../../parts/Button";
import { ToggleChip } from "../../parts/chips";
import { openDialog } from "../../parts/dialogs";
import { EmptyState, LoadFailed } from "../../parts/EmptyState";
import { MainPane } from "../../parts/layout";
import { collectFrom, lastFolder, pickAndCollect } from "./CollectedDialog";
import { Computers } from "./Computers";
import { Requests } from "./Requests";
import { KeyDialog } from "./Steps";
import { t } from "./text";

export function OfficeScreen({ route }: ScreenProps) {
  const { data, error } = useRpc("office.get", {});
  const [showsRequests, setShowsRequests] = useState(!!route.request);
  const folder = useStore(lastFolder);
  if (!data) return <MainPane>{error && <LoadFailed error={error} />}</MainPane>;
  if (!data.key) {
    return (
      <MainPane>
        <EmptyState icon={Laptop} title={t("setUpTitle")} text={t("setUpText")} tip={t("setUpTip")}>
          <Button tone="primary" onClick={() => change("office.init", {})}>
            {t("setUp")}
          </Button>
        </EmptyState>
      </MainPane>
    );
  }
  return (
    <MainPane>
      <div className="pane-top">
        <div className="toolbar">
          <div className="chips">
            <ToggleChip
              label={office("title")}
              count={data.computers.length}
              on={!showsRequests}
              onClick={() => setShowsRequests(false)}
            />
            <ToggleChip
              label={t("requests")}
              count={data.requests.length}
              on={showsRequests}
              onClick={() => setShowsRequests(true)}
            />
          </div>
          <div className="buttons">
            <ActionButton action="office.key" iconOnly run={() => openDialog(<KeyDialog office={data} />)} />
            {folder && <ActionButton action="office.collectAgain" iconOnly run={() => collectFrom(folder)} />}
            <ActionButton action="office.collect" hideKeys run={pickAndCollect} />
            <ActionButton action="office.ask" tone="primary" run={() => openDialog(<AskDialog />)} />
          </div>
        </div>
      </div>
      <div className="screen">
        {showsRequests ? <Requests requests={data.requests} first={route.request} /> : <Computers office={data} />}
      </div>
    </MainPane>
  );
}
