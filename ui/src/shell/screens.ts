import {
  Bot,
  CircleUserRound,
  ClipboardList,
  FileInput,
  History,
  Inbox,
  LayoutDashboard,
  Library,
  ListTodo,
  type LucideIcon,
  MessageCircleQuestion,
  Settings,
  ShieldCheck,
  Users,
} from "lucide-react";
import type { ComponentType } from "react";
import type { ScreenId, ScreenProps } from "../navigation/route";
import { t as personWords } from "../privacy/personText";
import { AboutScreen } from "../screens/about/AboutScreen";
import { t as about } from "../screens/about/text";
import { ActivityScreen } from "../screens/activity/ActivityScreen";
import { t as activity } from "../screens/activity/text";
import { AgentsScreen, ConnectedCount } from "../screens/agents/AgentsScreen";
import { t as agents } from "../screens/agents/text";
import { FindingsScreen } from "../screens/findings/FindingsScreen";
import { t as findings } from "../screens/findings/text";
import { ImportScreen } from "../screens/import/ImportScreen";
import { t as imports } from "../screens/import/text";
import { MemoriesScreen } from "../screens/memories/MemoriesScreen";
import { t as memories } from "../screens/memories/text";
import { OverviewScreen } from "../screens/overview/OverviewScreen";
import { t as overview } from "../screens/overview/text";
import { PeopleScreen } from "../screens/people/PeopleScreen";
import { ProjectScreen } from "../screens/project/ProjectScreen";
import { RecallScreen } from "../screens/recall/RecallScreen";
import { t as recall } from "../screens/recall/text";
import { OpenCount, RequestsScreen } from "../screens/requests/RequestsScreen";
import { t as requests } from "../screens/requests/text";
import { ReviewCount, ReviewScreen } from "../screens/review/ReviewScreen";
import { t as review } from "../screens/review/text";
import { SessionsScreen } from "../screens/sessions/SessionsScreen";
import { t as sessions } from "../screens/sessions/text";
import { SettingsScreen } from "../screens/settings/SettingsScreen";
import { t as settings } from "../screens/settings/text";
import { WelcomeScreen } from "../screens/welcome/WelcomeScreen";

export interface Place {
  /** Above or below the projects. */
  section: "top" | "govern";
  name: () => string;
  icon: LucideIcon;
  keys?: string;
  Note?: ComponentType;
  ownerOnly?: true;
}

interface Screen {
  Component: ComponentType<ScreenProps>;
  /** Puts it in the sidebar, the palette and help. */
  place?: Place;
}

export const screens: Record<ScreenId, Screen> = {
  about: {
    Component: AboutScreen,
    place: { section: "top", name: () => about("title"), icon: CircleUserRound, keys: "mod+0", ownerOnly: true },
  },
  overview: {
    Component: OverviewScreen,
    place: { section: "top", name: () => overview("title"), icon: LayoutDashboard },
  },
  memories: {
    Component: MemoriesScreen,
    place: { section: "top", name: () => memories("title"), icon: Library, keys: "mod+1" },
  },
  review: {
    Component: ReviewScreen,
    place: { section: "top", name: () => review("title"), icon: Inbox, keys: "mod+2", Note: ReviewCount },
  },
  activity: {
    Component: ActivityScreen,
    place: { section: "top", name: () => activity("title"), icon: History, keys: "mod+3" },
  },
  agents: {
    Component: AgentsScreen,
    place: {
      section: "govern",
      name: () => agents("title"),
      icon: Bot,
      keys: "mod+4",
      Note: ConnectedCount,
      ownerOnly: true,
    },
  },
  sessions: {
    Component: SessionsScreen,
    place: { section: "govern", name: () => sessions("title"), icon: ListTodo },
  },
  recall: {
    Component: RecallScreen,
    place: { section: "govern", name: () => recall("title"), icon: MessageCircleQuestion, ownerOnly: true },
  },
  import: {
    Component: ImportScreen,
    place: { section: "govern", name: () => imports("title"), icon: FileInput, ownerOnly: true },
  },
  people: {
    Component: PeopleScreen,
    place: { section: "govern", name: () => personWords("title"), icon: Users },
  },
  requests: {
    Component: RequestsScreen,
    place: { section: "govern", name: () => requests("title"), icon: ClipboardList, Note: OpenCount },
  },
  findings: {
    Component: FindingsScreen,
    place: { section: "govern", name: () => findings("title"), icon: ShieldCheck },
  },
  settings: {
    Component: SettingsScreen,
    place: { section: "govern", name: () => settings("title"), icon: Settings, keys: "mod+," },
  },
  project: { Component: ProjectScreen },
  welcome: { Component: WelcomeScreen },
};

export function placesFor(isOwner: boolean): (Place & { screen: ScreenId })[] {
  return (Object.keys(screens) as ScreenId[]).flatMap((screen) => {
    const { place } = screens[screen];
    return place && (isOwner || !place.ownerOnly) ? [{ ...place, screen }] : [];
  });
}
