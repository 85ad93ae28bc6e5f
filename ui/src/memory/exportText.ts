import { catalogue } from "../i18n/catalogue";

/** Exporting memories. */
export const t = catalogue("export", {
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
