import { catalogue } from "../../i18n/catalogue";

export const t = catalogue("inspect", {
  title: ["What {{name}} gets", "Was {{name}} erhält"],
  folder: ["When it works in", "Bei der Arbeit in"],
  noFolder: ["No project’s folder", "Keinem Projektordner"],
  atStart: ["{{size}} at the start of every session.", "{{size}} zu Beginn jeder Sitzung."],
  nothingAtStart: ["Nothing at the start of a session.", "Nichts zu Beginn einer Sitzung."],
  withPrompts: ["Relevant memories come with each prompt.", "Mit jeder Eingabe kommen passende Erinnerungen."],
  notWithPrompts: ["No memories come with a prompt.", "Mit einer Eingabe kommen keine Erinnerungen."],
  given: ["It gets", "Es erhält"],
  blocked: ["Until that is mended, it does not get", "Bis das behoben ist, erhält es nicht"],
  builtIn: [
    "The prompt and the tools that are built into {{name}} are not listed.",
    "Die Anweisungen und Werkzeuge, die in {{name}} eingebaut sind, fehlen in dieser Liste.",
  ],
  managed: ["Managed", "Verwaltet"],
  notManaged: ["Not managed", "Nicht verwaltet"],
  unloaded: [
    "{{size}} lies past its limit, and does not reach the model.",
    "{{size}} liegen jenseits der Grenze und erreichen das Modell nicht.",
  ],
  again: ["Look again", "Erneut nachsehen"],
  "kind.profile": ["Your profile", "Ihr Profil"],
  "kind.instructions": ["How to use Mempane", "Anleitung zu Mempane"],
  "kind.tool": ["Tool", "Werkzeug"],
  "kind.instruction_file": ["Instruction file", "Anweisungsdatei"],
  "kind.memory_file": ["Its own notes", "Eigene Notizen"],
});
