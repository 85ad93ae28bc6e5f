import { useState } from "react";
import { useIsOwner } from "../api/connection";
import type { Route, ScreenProps } from "../navigation/route";
import { t as office } from "../office/text";
import { PaneHead } from "../parts/layout";
import { type Tab, TabbedPage } from "../parts/TabbedPage";
import { t as people } from "../privacy/personText";
import { FindingsScreen } from "../screens/findings/FindingsScreen";
import { t as findings } from "../screens/findings/text";
import { FirmScreen } from "../screens/firm/FirmScreen";
import { t as firm } from "../screens/firm/text";
import { OfficeScreen } from "../screens/office/OfficeScreen";
import { PeopleScreen } from "../screens/people/PeopleScreen";
import { OpenCount, RequestsScreen } from "../screens/requests/RequestsScreen";
import { t as requests } from "../screens/requests/text";
import { t } from "./text";

export function PrivacyDesk({ route: opened }: ScreenProps) {
  const [route, setRoute] = useState(opened);
  const isOwner = useIsOwner();
  const tabs: Tab<Route["screen"]>[] = [
    { value: "people", label: people("title") },
    { value: "requests", label: requests("title"), note: <OpenCount /> },
    ...(isOwner ? [{ value: "office" as const, label: office("title") }] : []),
    { value: "findings", label: findings("title") },
    { value: "firm", label: firm("title") },
  ];
  return (
    <TabbedPage
      head={<PaneHead title={t("desk")} note={t("deskNote")} />}
      tabs={tabs}
      value={route.screen}
      onChange={(screen) => setRoute({ screen })}
    >
      {route.screen === "people" && <PeopleScreen route={route} />}
      {route.screen === "requests" && <RequestsScreen route={route} />}
      {route.screen === "office" && <OfficeScreen route={route} />}
      {route.screen === "findings" && <FindingsScreen />}
      {route.screen === "firm" && <FirmScreen />}
    </TabbedPage>
  );
}
