import {
  Blocks,
  Briefcase,
  CircleDashed,
  Fingerprint,
  Hammer,
  Heart,
  HeartPulse,
  House,
  Landmark,
  Lightbulb,
  type LucideIcon,
  MapPin,
  MessageSquareText,
  Palette,
  Ruler,
  Server,
  Signpost,
  SlidersHorizontal,
  Tag,
  TriangleAlert,
  UserRound,
  Wallet,
} from "lucide-react";
import { createElement } from "react";

const ICONS = new Map<string | undefined, LucideIcon>([
  [undefined, CircleDashed],
  ["You", UserRound],
  ["How you want answers", MessageSquareText],
  ["Work", Briefcase],
  ["Family and friends", Heart],
  ["Health", HeartPulse],
  ["Beliefs and politics", Landmark],
  ["Money", Wallet],
  ["Identity", Fingerprint],
  ["Plans and places", MapPin],
  ["Home and things", House],
  ["Interests and habits", Palette],
  ["Preferences", SlidersHorizontal],
  ["Decisions", Signpost],
  ["Conventions", Ruler],
  ["Infrastructure", Server],
  ["Build and tests", Hammer],
  ["Code and architecture", Blocks],
  ["Pitfalls", TriangleAlert],
  ["Ideas", Lightbulb],
]);

export function TopicIcon({ topic }: { topic: string | undefined }) {
  return createElement(ICONS.get(topic) ?? Tag);
}
