// A project starts with categories that are stored under English names, and shown in the window's language.
import { words } from "./text";

const STARTERS = [
  "Preferences",
  "Decisions",
  "Conventions",
  "Infrastructure",
  "Build and tests",
  "Code and architecture",
  "Pitfalls",
  "Ideas",
  "You",
  "How you want answers",
  "Work",
  "Family and friends",
  "Health",
  "Beliefs and politics",
  "Money",
  "Plans and places",
  "Home and things",
  "Interests and habits",
  "Identity",
];

export const categoryName = (stored: string) => words.or(`category.${stored}`, stored);

export const storedCategory = (name: string) => STARTERS.find((starter) => categoryName(starter) === name) ?? name;
