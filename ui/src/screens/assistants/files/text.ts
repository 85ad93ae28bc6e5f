import { catalogue } from "../../../i18n/catalogue";

export const t = catalogue("files-tab", {
  emptyTitle: ["No file is managed yet", "Noch keine Datei wird verwaltet"],
  about: [
    "Assistants keep notes and read instructions in files of their own. When you correct, pause or delete a line of a managed file, the file changes too, and what changes in the file shows up here.",
    "Assistenten führen Notizen und lesen Anweisungen in eigenen Dateien. Wenn Sie eine Zeile einer verwalteten Datei korrigieren, pausieren oder löschen, ändert sich auch die Datei, und was sich in der Datei ändert, erscheint hier.",
  ],
  "about.instructions": [
    "You see the difference before a decision of yours changes this file.",
    "Sie sehen den Unterschied, bevor eine Ihrer Entscheidungen diese Datei ändert.",
  ],
  "about.memory": [
    "What you decide changes this file at once. A new suspicious line moves to Review.",
    "Was Sie entscheiden, ändert diese Datei sofort. Eine neue verdächtige Zeile kommt in die Prüfung.",
  ],
  problem: ["Problem", "Problem"],
  flagged_one: ["{{count, number}} flagged line", "{{count, number}} markierte Zeile"],
  flagged_other: ["{{count, number}} flagged lines", "{{count, number}} markierte Zeilen"],
  heldCount: ["{{count, number}} waiting for review", "{{count, number}} zu prüfen"],
  stillRead: ["Read despite the pause", "Trotz Pause gelesen"],
  path: ["Path", "Pfad"],
  inIt: ["In the file", "In der Datei"],
  held: ["Waiting for review", "Warten auf Prüfung"],
  heldText: ["{{count, number}}, still in the file", "{{count, number}}, noch in der Datei"],
  takenOut: ["Taken out", "Herausgenommen"],
  rebuilt: [
    "Its client writes this file anew from a database, which Mempane cannot change. Your decisions are applied again each time, unless it has reworded the line.",
    "Das Programm schreibt diese Datei aus einer Datenbank neu, die Mempane nicht ändern kann. Ihre Entscheidungen werden jedes Mal erneut angewandt, außer es hat die Zeile umformuliert.",
  ],
  despitePause: [
    "Memory is paused, but this file still reaches the model. Pause its lines to take them out.",
    "Das Gedächtnis ist pausiert, doch diese Datei erreicht das Modell weiterhin. Pausieren Sie ihre Zeilen, um sie herauszunehmen.",
  ],
  flags: ["Flagged lines", "Markierte Zeilen"],
  flagsHint: [
    "Mempane cannot store these, so it does not show them. They reach the model until they are removed.",
    "Mempane kann sie nicht speichern und zeigt sie daher nicht. Sie erreichen das Modell, bis sie entfernt werden.",
  ],
  line: ["Line {{line}}", "Zeile {{line}}"],
  remove: ["Remove…", "Entfernen …"],
  removeLine: ["Remove line {{line}}", "Zeile {{line}} entfernen"],
  removeTitle: ["Remove line {{line}} from {{name}}?", "Zeile {{line}} aus {{name}} entfernen?"],
  removeText: [
    "Mempane keeps no copy, so this cannot be undone. If it is a secret, replace it too: a model may have seen it, and git may still have it.",
    "Mempane behält keine Kopie, daher lässt sich das nicht rückgängig machen. Ist es ein Geheimnis, ersetzen Sie es auch: Ein Modell kann es gesehen haben, und git kann es noch enthalten.",
  ],
  removed: ["Removed the line from {{name}}", "Zeile aus {{name}} entfernt"],
  releaseTitle: ["Release {{name}}?", "{{name}} nicht mehr verwalten?"],
  releaseText: [
    "Your decisions no longer change the file, and its changes no longer reach Mempane.",
    "Ihre Entscheidungen ändern die Datei nicht mehr, und ihre Änderungen erreichen Mempane nicht mehr.",
  ],
  releasePutsBack: [
    "Its paused lines go back into it, and reach the model again.",
    "Ihre pausierten Zeilen kommen zurück und erreichen das Modell wieder.",
  ],
  release: ["Release", "Nicht mehr verwalten"],
  released: ["Released {{name}}", "{{name}} wird nicht mehr verwaltet"],
  manageTitle: ["Manage files", "Dateien verwalten"],
  manageText: [
    "Their lines become memories. No file changes now: a dangerous line is flagged, and stays until you decide.",
    "Ihre Zeilen werden zu Erinnerungen. Jetzt ändert sich keine Datei: Eine gefährliche Zeile wird markiert und bleibt, bis Sie entscheiden.",
  ],
  noneFound: ["No such file was found.", "Es wurde keine solche Datei gefunden."],
  allManaged: ["All that was found is managed already.", "Alles Gefundene wird schon verwaltet."],
  manageNone: ["Manage", "Verwalten"],
  manage_one: ["Manage {{count, number}} file", "{{count, number}} Datei verwalten"],
  manage_other: ["Manage {{count, number}} files", "{{count, number}} Dateien verwalten"],
  managed_one: ["{{count, number}} more file is managed", "{{count, number}} weitere Datei wird verwaltet"],
  managed_other: ["{{count, number}} more files are managed", "{{count, number}} weitere Dateien werden verwaltet"],
});
