import { catalogue } from "../../i18n/catalogue";

export const t = catalogue("welcome", {
  title: ["See what your assistants remember", "Sehen Sie, was sich Ihre Assistenten merken"],
  text: [
    "Claude, ChatGPT, Cursor and the rest keep notes about you. Here you can read them, and correct, pause or delete any. What you bring in stays on this computer, encrypted.",
    "Claude, ChatGPT, Cursor und andere machen sich Notizen über Sie. Hier können Sie alles lesen, korrigieren, pausieren oder löschen. Was Sie übernehmen, bleibt verschlüsselt auf diesem Computer.",
  ],
  paste: ["Paste what a chat remembers", "Einfügen, was sich ein Chat merkt"],
  pasteText: [
    "Choose the one that you use. The next step says where to find its list of memories.",
    "Wählen Sie, welchen Sie nutzen. Der nächste Schritt sagt, wo seine Liste steht.",
  ],
  computer: ["On this computer", "Auf diesem Computer"],
  found: ["Your assistants have notes here on {{names}}.", "Ihre Assistenten haben hier Notizen zu {{names}}."],
  foundMany: [
    "Your assistants have notes here on {{count, number}} projects.",
    "Ihre Assistenten haben hier Notizen zu {{count, number}} Projekten.",
  ],
  foundNothing: [
    "Claude Code, Codex and others keep their notes in files. None were found so far.",
    "Claude Code, Codex und andere führen ihre Notizen in Dateien. Bisher wurden keine gefunden.",
  ],
  discover: ["Import what is on this computer", "Vorhandenes importieren"],
  search: ["Better search", "Bessere Suche"],
  searchText: [
    "Sorts by topic, and “car” also finds “vehicle”. One download from huggingface.co; no memory is sent.",
    "Ordnet nach Themen, und „Auto“ findet auch „Fahrzeug“. Ein Download von huggingface.co; keine Erinnerung wird gesendet.",
  ],
  share: ["One memory for all of them", "Ein Gedächtnis für alle"],
  shareText: [
    "Claude Desktop, Claude Code, Cursor and others can use Mempane. You choose what each may see.",
    "Claude Desktop, Claude Code, Cursor und andere können Mempane nutzen. Sie legen fest, wer was sehen darf.",
  ],
  shareInstalled: [
    "{{names}} can use Mempane. You choose what each assistant may see.",
    "Mempane lässt sich mit {{names}} nutzen. Sie legen fest, wer was sehen darf.",
  ],
  connect: ["Connect an assistant", "Assistenten verbinden"],
  sample: ["Look at a sample first", "Erst ein Beispiel ansehen"],
  tip: [
    "{{palette}} finds any command or memory, and {{help}} lists the shortcuts.",
    "{{palette}} findet jeden Befehl und jede Erinnerung, {{help}} zeigt die Tastenkürzel.",
  ],
});
