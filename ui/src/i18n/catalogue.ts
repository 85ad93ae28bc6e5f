import i18next from "i18next";
import type { Language } from "../api/protocol";
import { createStore } from "../lib/store";
import { reveal } from "../lib/text";

void i18next.init({
  lng: "en",
  fallbackLng: "en",
  resources: {},
  initAsync: false,
  keySeparator: false,
  nsSeparator: false,
  // Agents choose many of the names that end up in sentences. React escapes the markup.
  interpolation: { escapeValue: true, escape: (value) => reveal(String(value)) },
});

/** The language in use, with the system's region where it fits, for dates and numbers. */
export const locale = createStore("en");

export const languageInUse = () => (locale.get().startsWith("de") ? "de" : "en");

export function setLanguage(choice: Language) {
  const system = /^[a-z]{2,3}(-[A-Z]{2})?/.exec(navigator.language)?.[0] ?? "en";
  const language = choice === "en" || choice === "de" ? choice : system.startsWith("de") ? "de" : "en";
  const tag = system.startsWith(language) ? system : language;
  void i18next.changeLanguage(tag);
  document.documentElement.lang = language;
  locale.set(tag);
}

type Entries = Record<string, readonly [english: string, german: string]>;
type Values = Record<string, string | number | undefined>;
type Key<K> = K extends `${infer Base}_${"one" | "other"}` ? Base : K;

/**
 * One screen's words. Each entry has both languages, so a missing translation is a type error.
 * Keys that end in `_one` and `_other` are chosen by `count`.
 */
export function catalogue<const E extends Entries>(ns: string, entries: E) {
  ["en", "de"].forEach((language, column) => {
    const words = Object.entries(entries).map(([key, texts]) => [key, texts[column]]);
    i18next.addResourceBundle(language, ns, Object.fromEntries(words));
  });
  const translate = (key: string, values?: Values): string => i18next.t(key, { ns, ...values });
  return Object.assign(translate as (key: Key<keyof E>, values?: Values) => string, {
    /** For a key made from an enum, which a newer service may have extended. */
    or: (key: string, fallback: string, values?: Values) =>
      key in entries || `${key}_other` in entries ? translate(key, values) : fallback,
    /** The word for an enum value, or else the value made readable. */
    word: (group: string, value: string) =>
      `${group}.${value}` in entries ? translate(`${group}.${value}`) : value.replaceAll("_", " "),
  });
}
