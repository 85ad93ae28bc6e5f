import { catalogue } from "../../i18n/catalogue";

export const t = catalogue("welcome", {
  title: ["See what your agents remember", "Sehen Sie, was sich Ihre Agenten merken"],
  text: [
    "Mempane keeps their memory in one encrypted file on this computer. You can correct, pause or delete any of it, and an order that you may not have given waits for your approval.",
    "Mempane bewahrt deren Gedächtnis in einer verschlüsselten Datei auf diesem Computer auf. Sie können alles korrigieren, pausieren oder löschen, und eine Anweisung, die vielleicht nicht von Ihnen stammt, wartet auf Ihre Freigabe.",
  ],
  "import.discover": ["Import what is on this computer", "Vorhandenes importieren"],
  "import.discover.text": [
    "See what your agents already know about you and your projects.",
    "Sehen Sie, was Ihre Agenten schon über Sie und Ihre Projekte wissen.",
  ],
  "agent.create": ["Connect an agent", "Agent verbinden"],
  "agent.create.text": [
    "Claude Code, Cursor, Codex or any other. You choose what it may see.",
    "Claude Code, Cursor, Codex oder ein anderer. Sie legen fest, was er sehen darf.",
  ],
  "project.sample": ["Look at a sample", "Beispiel ansehen"],
  "project.sample.text": [
    "An invented project to try things on. One click removes it.",
    "Ein erfundenes Projekt zum Ausprobieren. Ein Klick entfernt es wieder.",
  ],
  tip: [
    "{{palette}} finds any command or memory, and {{help}} lists the shortcuts.",
    "{{palette}} findet jeden Befehl und jede Erinnerung, {{help}} zeigt die Tastenkürzel.",
  ],
});
