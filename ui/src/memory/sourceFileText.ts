import { catalogue } from "../i18n/catalogue";

/** The file that a memory was imported from. */
export const t = catalogue("source-file", {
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
});
