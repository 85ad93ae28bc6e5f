import type { ComponentType } from "react";
import type { ScreenId, ScreenProps } from "../navigation/route";
import { AboutScreen } from "../screens/about/AboutScreen";
import { ActivityScreen } from "../screens/activity/ActivityScreen";
import { AssistantsScreen } from "../screens/assistants/AssistantsScreen";
import { ImportScreen } from "../screens/import/ImportScreen";
import { MemoriesScreen } from "../screens/memories/MemoriesScreen";
import { ProjectScreen } from "../screens/project/ProjectScreen";
import { ReviewScreen } from "../screens/review/ReviewScreen";
import { SettingsScreen } from "../screens/settings/SettingsScreen";
import { WelcomeScreen } from "../screens/welcome/WelcomeScreen";
import { PrivacyDesk } from "./PrivacyDesk";

export const screens: Record<ScreenId, ComponentType<ScreenProps>> = {
  welcome: WelcomeScreen,
  about: AboutScreen,
  memories: MemoriesScreen,
  import: ImportScreen,
  project: ProjectScreen,
  review: ReviewScreen,
  assistants: AssistantsScreen,
  activity: ActivityScreen,
  people: PrivacyDesk,
  requests: PrivacyDesk,
  office: PrivacyDesk,
  findings: PrivacyDesk,
  firm: PrivacyDesk,
  settings: SettingsScreen,
};
