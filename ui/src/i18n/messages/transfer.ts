import type { Template } from "./template";

/** What goes wrong with files from elsewhere: imports, clients' configuration and models. */
export const transfer: Template[] = [
  // A whole import
  ["{path} is neither a file nor a folder.", "{path} ist weder eine Datei noch ein Ordner."],
  ["`text` is not text.", "Das Eingefügte ist kein Text."],
  ["Pasted text has no file to keep in view.", "Eingefügter Text hat keine Datei, die sich im Blick behalten ließe."],
  ["The import was cancelled.", "Der Import wurde abgebrochen."],
  ["The import was undone while it ran.", "Der Import wurde zurückgenommen, während er lief."],
  [
    "The import was cut off. Import again to bring the rest, or undo it.",
    "Der Import wurde unterbrochen. Importieren Sie erneut, um den Rest zu holen, oder nehmen Sie ihn zurück.",
  ],

  // One of its files
  ["(a file whose name cannot be stored)", "(eine Datei, deren Name nicht gespeichert werden darf)"],
  ["It cannot be read: {cause}.", "Die Datei lässt sich nicht lesen: {cause}."],
  [
    "It is not a text file. From a spreadsheet, save it as CSV.",
    "Das ist keine Textdatei. Speichern Sie eine Tabelle als CSV.",
  ],
  [
    "No column is headed Text, Memory, Content or Inhalt. Add a header row that names one.",
    "Keine Spalte heißt Text, Memory, Content oder Inhalt. Fügen Sie eine Kopfzeile mit einem dieser Namen hinzu.",
  ],
  [
    "The JSON is broken here, so nothing in this file could be read.",
    "Das JSON ist hier fehlerhaft, daher ließ sich nichts aus dieser Datei lesen.",
  ],
  [
    "The JSON is broken here. The records that are whole were read.",
    "Das JSON ist hier fehlerhaft. Die vollständigen Einträge wurden gelesen.",
  ],
  ["The export names no format version.", "Der Export nennt keine Formatversion."],
  [
    "This export is from a newer version of Mempane; this one reads format version {version}.",
    "Dieser Export stammt von einer neueren Mempane-Version; diese liest Format {version}.",
  ],
  [
    "The export's list of people cannot be read, so nobody's restriction would hold.",
    "Die Personenliste des Exports ist nicht lesbar, daher bliebe keine Einschränkung erhalten.",
  ],
  [
    "The project {name} has memories here already, so it keeps its own rules.",
    "Das Projekt {name} hat hier schon Erinnerungen und behält daher seine eigenen Regeln.",
  ],
  [
    "An earlier version holds something that is never stored, and was left out.",
    "Eine frühere Fassung enthält etwas, das nie gespeichert wird, und wurde ausgelassen.",
  ],

  // One record. A `{name}` is a field of the file, so it keeps its spelling.
  [
    "The record is over the limit of 64 levels of JSON depth.",
    "Der Datensatz ist tiefer als 64 JSON-Ebenen verschachtelt.",
  ],
  [
    "The record is over the limit of 16 MiB or 200,000 values.",
    "Der Datensatz überschreitet die Grenze von 16 MiB oder 200.000 Werten.",
  ],
  ["The record is not valid JSON, at column {column}.", "Der Datensatz ist kein gültiges JSON (Spalte {column})."],
  ["The record has no `text`, `memory` or `content`.", "Der Datensatz hat weder `text` noch `memory` noch `content`."],
  [
    "The row has more cells than the header. Put a text with a delimiter in it in quotes.",
    "Die Zeile hat mehr Zellen als die Kopfzeile. Setzen Sie Text mit Trennzeichen in Anführungszeichen.",
  ],
  ["The row has no text.", "Die Zeile hat keinen Text."],
  ["A quote in this row is never closed.", "Ein Anführungszeichen in dieser Zeile wird nicht geschlossen."],
  ["`{name}` is required.", "`{name}` fehlt."],
  ["`{name}` must be a text that is not empty.", "`{name}` muss ein Text sein und darf nicht leer sein."],
  [
    "`{name}` must be a time in RFC 3339, such as 2031-12-31T09:00:00Z.",
    "`{name}` muss ein Zeitpunkt nach RFC 3339 sein, etwa 2031-12-31T09:00:00Z.",
  ],
  ["`{name}` {problem}.", "`{name}` {problem}."],

  // A client's configuration
  [
    "{path} cannot be changed safely: {cause}. It was left as it is.",
    "{path} lässt sich nicht sicher ändern: {cause}. Die Datei bleibt, wie sie ist.",
  ],

  // The model
  ["Cannot download {file} of {model}: {cause}.", "{file} von {model} lässt sich nicht herunterladen: {cause}."],
  [
    "The model in {path} is missing or damaged ({cause}), so recall goes by words alone. Install it again.",
    "Das Modell in {path} fehlt oder ist beschädigt ({cause}), daher sucht der Abruf nur nach Wörtern. Installieren Sie es erneut.",
  ],
  [
    "The model is missing or damaged, so recall went by words alone.",
    "Das Modell fehlt oder ist beschädigt, daher hat der Abruf nur nach Wörtern gesucht.",
  ],
  ["The model cannot read a text.", "Das Modell kann einen Text nicht verarbeiten."],
  [
    "Give either `model`, or an absolute path as `folder`.",
    "Wählen Sie ein Modell oder geben Sie den absoluten Pfad eines Ordners an.",
  ],
];
