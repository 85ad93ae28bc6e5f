import { catalogue } from "../i18n/catalogue";

/** The words for rules that the user's own words made. */
export const t = catalogue("quote", {
  youSaid: ["You said this", "Das haben Sie gesagt"],
  userSaid: ["The user said this", "Das hat der Nutzer gesagt"],
  confirmed: ["{{said}}, confirmed", "{{said}}, bestätigt"],
  quoted: ["“{{quote}}”", "„{{quote}}“"],
  unreviewed: [
    "It became a rule without review, and assistants are told to follow it.",
    "Daraus wurde ohne Prüfung eine Regel, die Assistenten befolgen sollen.",
  ],
  announced_one: ["New rule from your words: {{text}}", "Neue Regel aus Ihren Worten: {{text}}"],
  announced_other: ["{{count, number}} new rules from your words", "{{count, number}} neue Regeln aus Ihren Worten"],
  keep: ["Keep", "Behalten"],
  undo: ["Undo", "Rückgängig"],
  takenBack_one: ["Took the rule back, and archived it", "Regel zurückgenommen und archiviert"],
  takenBack_other: [
    "Took {{count, number}} rules back, and archived them",
    "{{count, number}} Regeln zurückgenommen und archiviert",
  ],
  replacedIsBack: ["What was replaced is in force again", "Was ersetzt wurde, gilt wieder"],
});
