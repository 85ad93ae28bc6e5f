import {
  Bot,
  Building,
  ClipboardList,
  FileInput,
  FileText,
  History,
  Inbox,
  Laptop,
  Library,
  ListChecks,
  ListTodo,
  type LucideIcon,
  MessageCircleQuestion,
  Settings,
  ShieldCheck,
  CircleUserRound,
  Users,
} from "lucide-react";
import type { ComponentType } from "react";
import { actionName } from "../actions/table";
import { t as files } from "../files/text";
import type { Route, ScreenId } from "../navigation/route";
import { t as office } from "../office/text";
import { t as people } from "../privacy/personText";
import { t as about } from "../screens/about/text";
import { t as activity } from "../screens/activity/text";
import { ConnectedCount } from "../screens/assistants/AssistantsScreen";
import { t as assistants } from "../screens/assistants/text";
import { t as findings } from "../screens/findings/text";
import { t as firm } from "../screens/firm/text";
import { t as memories } from "../screens/memories/text";
import { OpenCount } from "../screens/requests/RequestsScreen";
import { t as requests } from "../screens/requests/text";
import { ReviewCount } from "../screens/review/ReviewScreen";
import { t as review } from "../screens/review/text";
import { t as settings } from "../screens/settings/text";
import { t } from "./text";

/** Somewhere that the palette leads. */
export interface Destination {
  id: string;
  route: Route;
  name: () => string;
  icon: LucideIcon;
  keys?: string;
  ownerOnly?: true;
}

/** An entry of the sidebar. */
export interface Place extends Destination {
  /** Above or below the projects. */
  section: "top" | "bottom";
  /** The other screens that lie in it. */
  holds?: ScreenId[];
  Note?: ComponentType;
}

const at = (screen: ScreenId) => ({ id: screen, route: { screen } });
const amongAssistants = (tab: NonNullable<Route["tab"]>) => ({
  id: tab,
  route: { screen: "assistants" as const, tab },
});

const PLACES: Place[] = [
  {
    ...at("about"),
    section: "top",
    name: () => about("title"),
    icon: CircleUserRound,
    keys: "mod+0",
    ownerOnly: true,
    holds: ["welcome"],
  },
  { ...at("memories"), section: "top", name: () => memories("title"), icon: Library, keys: "mod+1", holds: ["import"] },
  { ...at("review"), section: "top", name: () => review("title"), icon: Inbox, keys: "mod+2", Note: ReviewCount },
  {
    ...at("assistants"),
    section: "top",
    name: () => assistants("title"),
    icon: Bot,
    keys: "mod+3",
    Note: ConnectedCount,
  },
  { ...at("activity"), section: "top", name: () => activity("title"), icon: History, keys: "mod+4" },
  {
    ...at("people"),
    id: "desk",
    section: "bottom",
    name: () => t("desk"),
    icon: ShieldCheck,
    keys: "mod+5",
    Note: OpenCount,
    holds: ["requests", "office", "findings", "firm"],
  },
  { ...at("settings"), section: "bottom", name: () => settings("title"), icon: Settings, keys: "mod+," },
];

const WITHIN_PLACES: Destination[] = [
  { ...at("import"), name: () => actionName("memory.import"), icon: FileInput, ownerOnly: true },
  {
    ...amongAssistants("question"),
    name: () => assistants("tab.question"),
    icon: MessageCircleQuestion,
    ownerOnly: true,
  },
  { ...amongAssistants("sessions"), name: () => assistants("tab.sessions"), icon: ListTodo },
  { ...amongAssistants("files"), name: () => files("title"), icon: FileText, ownerOnly: true },
  { ...amongAssistants("checks"), name: () => assistants("tab.checks"), icon: ListChecks, ownerOnly: true },
  { ...at("people"), name: () => people("title"), icon: Users },
  { ...at("requests"), name: () => requests("title"), icon: ClipboardList },
  { ...at("office"), name: () => office("title"), icon: Laptop, ownerOnly: true },
  { ...at("findings"), name: () => findings("title"), icon: ShieldCheck },
  { ...at("firm"), name: () => firm("title"), icon: Building },
];

export const placesFor = (isOwner: boolean) => PLACES.filter(({ ownerOnly }) => isOwner || !ownerOnly);

export const destinationsFor = (isOwner: boolean): Destination[] =>
  [...PLACES, ...WITHIN_PLACES].filter(({ ownerOnly }) => isOwner || !ownerOnly);

/** The project whose entry stands for the screen. Elsewhere a route's project only says where to begin. */
export const projectOnShow = (route: Route | undefined) =>
  route?.screen === "memories" || route?.screen === "project" ? route.project : undefined;

export function isAt({ route: own, holds = [] }: Place, route: Route | undefined): boolean {
  return !!route && !projectOnShow(route) && [own.screen, ...holds].includes(route.screen);
}
