import { catalogue } from "../../i18n/catalogue";
import { reportWords } from "./reportText";

export const t = catalogue("import", {
  ...reportWords,
  title: ["Import", "Import"],
  note: ["You can drop a file or folder on the window", "Sie können eine Datei oder einen Ordner aufs Fenster ziehen"],
  emptyTitle: ["Bring in what your agents already know", "Übernehmen Sie, was Ihre Agenten schon wissen"],
  emptyText: [
    "Mempane reads the memory of Claude Code, ChatGPT, claude.ai, mem0, Letta and others, as well as Markdown and CSV. You see what is in it before anything is stored, and your files are never changed.",
    "Mempane liest das Gedächtnis von Claude Code, ChatGPT, claude.ai, mem0, Letta und anderen, dazu Markdown und CSV. Sie sehen den Inhalt, bevor etwas gespeichert wird, und Ihre Dateien bleiben unverändert.",
  ],
  dropTitle: ["Drop to import", "Zum Importieren loslassen"],
  dropText: ["You see a preview first.", "Sie sehen zuerst eine Vorschau."],

  discoverTitle: ["On this computer", "Auf diesem Computer"],
  looking: ["Looking…", "Wird gesucht …"],
  discoverText: [
    "Claude Code’s memory, and the instruction files of the same projects. Each goes into its own project.",
    "Das Gedächtnis von Claude Code und die Anweisungsdateien derselben Projekte. Alles kommt in sein eigenes Projekt.",
  ],
  claudeMemory: ["Claude Code’s memory", "Gedächtnis von Claude Code"],
  instructionsIn: ["Instructions in {{file}}", "Anweisungen in {{file}}"],
  files_one: ["{{count, number}} file", "{{count, number}} Datei"],
  files_other: ["{{count, number}} files", "{{count, number}} Dateien"],
  importedBefore: ["Imported before", "Schon importiert"],
  newProject: ["New project", "Neues Projekt"],
  nothingFound: ["Nothing was found", "Nichts gefunden"],
  nothingFoundText: [
    "Claude Code keeps no memory on this computer. For another tool, choose its file or folder, or paste its text.",
    "Claude Code hat auf diesem Computer kein Gedächtnis. Wählen Sie für ein anderes Werkzeug dessen Datei oder Ordner, oder fügen Sie den Text ein.",
  ],
  pasted: ["Pasted text", "Eingefügter Text"],
  pasteLabel: ["Text to import", "Zu importierender Text"],
  pasteHint: [
    "One memory a line, such as the list in ChatGPT’s settings. Markdown, CSV and JSON work too.",
    "Eine Erinnerung je Zeile, etwa die Liste aus den Einstellungen von ChatGPT. Markdown, CSV und JSON gehen auch.",
  ],

  preview: ["Preview", "Vorschau"],
  previewOne: ["Import {{name}}", "{{name}} importieren"],
  previewMany: ["Import from {{count, number}} places", "Aus {{count, number}} Quellen importieren"],
  previewPasted: ["Import pasted text", "Eingefügten Text importieren"],
  nothingYet: ["Nothing is stored yet", "Noch ist nichts gespeichert"],
  into: ["Into the project", "In das Projekt"],
  intoOtherwise: ["What names no project goes into", "Was kein Projekt nennt, kommt in"],
  keepProjects: ["Unless a record names its own", "Außer ein Eintrag nennt sein eigenes"],
  ambiguous: [
    "Some dates can be read two ways. What does 01/02/2031 mean here?",
    "Manche Datumsangaben sind zweideutig. Was bedeutet hier 01/02/2031?",
  ],
  "order.dmy": ["1 February 2031", "1. Februar 2031"],
  "order.mdy": ["January 2, 2031", "2. Januar 2031"],
  approve_one: ["Approve the held procedure now", "Das zurückgehaltene Vorgehen gleich freigeben"],
  approve_other: [
    "Approve the {{count, number}} held procedures now",
    "Die {{count, number}} zurückgehaltenen Vorgehen gleich freigeben",
  ],
  approveHint: [
    "Agents will follow them. Suspicious or sensitive text still waits for review.",
    "Agenten werden ihnen folgen. Verdächtiges und Sensibles wartet weiter auf Prüfung.",
  ],
  move: ["This is my own export: keep everything", "Das ist mein eigener Export: alles übernehmen"],
  moveHint: [
    "For a move from another Mempane. Keeps projects and their rules, pins, confirmations, history and people. What the file calls approved is not reviewed again, so leave this off for a file from somebody else.",
    "Für den Umzug aus einem anderen Mempane. Übernimmt Projekte samt Regeln, Angeheftetes, Bestätigungen, Verlauf und Personen. Was laut Datei freigegeben ist, wird nicht erneut geprüft: Lassen Sie dies bei fremden Dateien aus.",
  ],
  watch: ["Keep in view", "Im Blick behalten"],
  watchHint: [
    "What is added there later is imported too, under the same rules.",
    "Was dort später hinzukommt, wird nach denselben Regeln importiert.",
  ],
  import: ["Import", "Importieren"],
  importCount_one: ["Import {{count, number}} memory", "{{count, number}} Erinnerung importieren"],
  importCount_other: ["Import {{count, number}} memories", "{{count, number}} Erinnerungen importieren"],
  watchOnly: ["Start watching", "Beobachtung starten"],

  running: ["Importing", "Import läuft"],
  runningText: ["Agents can go on working meanwhile.", "Agenten können währenddessen weiterarbeiten."],
  waiting: [
    "The service stopped answering. Once it is back, you see how much was stored.",
    "Der Dienst antwortet nicht mehr. Sobald er wieder läuft, sehen Sie, wie viel gespeichert wurde.",
  ],
  countUnknown: [
    "It is not known yet how much was stored. The list of imports shows it once the service answers.",
    "Wie viel gespeichert wurde, ist noch nicht bekannt. Die Liste der Importe zeigt es, sobald der Dienst antwortet.",
  ],
  stop: ["Cancel the import", "Import abbrechen"],
  finished: ["The import is done", "Der Import ist fertig"],
  failed: ["Not everything was imported", "Nicht alles wurde importiert"],
  stopped: ["The import was stopped", "Der Import wurde abgebrochen"],
  review: ["Open Review", "Zur Prüfung"],
  show: ["Show memories", "Anzeigen"],

  past: ["Past imports", "Bisherige Importe"],
  imported: ["Imported", "Importiert"],
  watched: ["Kept in view", "Im Blick"],
  unfinished: ["Not finished", "Nicht abgeschlossen"],
  unfinishedText: [
    "What arrived so far stays, unless you undo it. Importing again brings the rest and doubles nothing.",
    "Was bisher ankam, bleibt, sofern Sie es nicht zurücknehmen. Ein erneuter Import holt den Rest, ohne etwas zu verdoppeln.",
  ],
  from: ["From", "Aus"],
  itsMemories: ["Its memories", "Seine Erinnerungen"],
  showAll_one: ["Show it", "Anzeigen"],
  showAll_other: ["Show all {{count, number}}", "Alle {{count, number}} anzeigen"],
  undoTitle: ["Undo this import?", "Diesen Import zurücknehmen?"],
  undoText: [
    "What only this import brought is erased, with your corrections to it. Your files stay as they are, and can be imported again.",
    "Was nur dieser Import gebracht hat, wird gelöscht, samt Ihren Korrekturen daran. Ihre Dateien bleiben unverändert und lassen sich erneut importieren.",
  ],
  undo: ["Undo the import", "Import zurücknehmen"],
  undoName: ["Undo {{name}}…", "{{name}} zurücknehmen …"],
  undoShort: ["Undo…", "Zurücknehmen …"],

  file: ["File", "Datei"],
  open: ["Open", "Öffnen"],
  openFile: ["Open the file", "Datei öffnen"],
  openName: ["Open {{name}}", "{{name}} öffnen"],
  oldText: [
    "{{name}} still has the old text, unless you changed it there. Mempane never edits it, and other tools may read it.",
    "In {{name}} steht weiter der alte Text, sofern Sie ihn dort nicht geändert haben. Mempane bearbeitet die Datei nie, und andere Werkzeuge lesen sie womöglich.",
  ],
  stillThere_one: ["Deleted here, but still in its file", "Hier gelöscht, aber noch in der Datei"],
  stillThere_other: [
    "Deleted here, but still in {{count, number}} files",
    "Hier gelöscht, aber noch in {{count, number}} Dateien",
  ],
  stillThereText: [
    "Mempane never changes the files that it imports, and other tools may still read the text there. Importing again does not bring it back.",
    "Mempane ändert importierte Dateien nie, und andere Werkzeuge lesen den Text dort womöglich weiter. Ein erneuter Import bringt ihn nicht zurück.",
  ],

  exportTitle: ["Export memories", "Erinnerungen exportieren"],
  exportWhat: ["What to export", "Was exportiert wird"],
  exportShown: ["What the list shows now", "Was die Liste gerade zeigt"],
  exportNothing: ["There are no memories in it.", "Darin gibt es keine Erinnerungen."],
  exportFormat: ["Format", "Format"],
  "export.json": ["JSON", "JSON"],
  "export.json.hint": [
    "The format for a move: import it in the other Mempane, and choose “keep everything”.",
    "Das Format für einen Umzug: Importieren Sie es im anderen Mempane und wählen Sie „alles übernehmen“.",
  ],
  "export.csv": ["CSV", "CSV"],
  "export.csv.hint": [
    "One row a memory, for a spreadsheet. For a move, choose JSON.",
    "Eine Zeile je Erinnerung, für eine Tabellenkalkulation. Für einen Umzug wählen Sie JSON.",
  ],
  "export.markdown": ["Markdown", "Markdown"],
  "export.markdown.hint": [
    "For reading, by project and category. For a move, choose JSON.",
    "Zum Lesen, nach Projekt und Kategorie. Für einen Umzug wählen Sie JSON.",
  ],
  exportWarning: [
    "The file is not encrypted, and what you delete here later stays in it. The export is noted in Activity.",
    "Die Datei ist nicht verschlüsselt, und was Sie hier später löschen, bleibt darin. Der Export wird unter Aktivität vermerkt.",
  ],
  export: ["Export…", "Exportieren …"],
  exportCount_one: ["Export {{count, number}} memory…", "{{count, number}} Erinnerung exportieren …"],
  exportCount_other: ["Export {{count, number}} memories…", "{{count, number}} Erinnerungen exportieren …"],
  exported_one: [
    "Exported {{count, number}} memory to {{path}}",
    "{{count, number}} Erinnerung nach {{path}} exportiert",
  ],
  exported_other: [
    "Exported {{count, number}} memories to {{path}}",
    "{{count, number}} Erinnerungen nach {{path}} exportiert",
  ],
});
