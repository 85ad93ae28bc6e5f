import { catalogue } from "../i18n/catalogue";

/** Exporting memories. */
export const t = catalogue("export", {
  exportTitle: ["Export memories", "Erinnerungen exportieren"],
  exportWhat: ["What to export", "Was exportiert wird"],
  exportShown: ["What the list shows now", "Was die Liste gerade zeigt"],
  exportNothing: ["There are no memories in it.", "Darin gibt es keine Erinnerungen."],
  exportFormat: ["Format", "Format"],
  "export.json": ["Mempane’s own (.json)", "Mempanes eigenes (.json)"],
  "export.json.hint": [
    "The format for a move: import it in the other Mempane, and choose “keep everything”.",
    "Das Format für einen Umzug: Importieren Sie es im anderen Mempane und wählen Sie „alles übernehmen“.",
  ],
  "export.csv": ["A spreadsheet (.csv)", "Eine Tabelle (.csv)"],
  "export.csv.hint": [
    "One row a memory. For a move, choose Mempane’s own format.",
    "Eine Zeile je Erinnerung. Für einen Umzug wählen Sie Mempanes eigenes Format.",
  ],
  "export.markdown": ["A text to read (.md)", "Ein Text zum Lesen (.md)"],
  "export.markdown.hint": [
    "By project and topic. For a move, choose Mempane’s own format.",
    "Nach Projekt und Thema. Für einen Umzug wählen Sie Mempanes eigenes Format.",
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
