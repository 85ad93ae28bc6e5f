import { MainPane, PaneHead } from "../../parts/layout";
import { t } from "./text";

export function AboutScreen() {
  return (
    <MainPane>
      <div className="pane-top">
        <PaneHead title={t("heading")} />
      </div>
    </MainPane>
  );
}
