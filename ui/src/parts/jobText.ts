import type { JobMethod, LongJob } from "../api/jobs";
import { catalogue } from "../i18n/catalogue";

const NAMES = {
  "audit.export": ["Exporting the activity log", "Das Protokoll wird exportiert"],
  "audit.findings": ["Auditing what is stored", "Das Gespeicherte wird geprüft"],
  "audit.record": ["Writing the record of processing", "Das Verarbeitungsverzeichnis wird erstellt"],
  "audit.verify": ["Verifying the activity log", "Das Protokoll wird geprüft"],
  "backup.create": ["Making a backup", "Eine Sicherung wird angelegt"],
  "backup.delete": ["Deleting the backup", "Die Sicherung wird gelöscht"],
  "backup.restore": ["Restoring the backup", "Die Sicherung wird wiederhergestellt"],
  "evidence.verify": ["Verifying the file", "Die Datei wird geprüft"],
  "files.preview": ["Looking at what changes in files", "Änderungen an Dateien werden ermittelt"],
  "firm.answer": ["Answering the request", "Die Anfrage wird beantwortet"],
  "firm.open": ["Opening the request", "Die Anfrage wird geöffnet"],
  "firm.rule": ["Saving the ruling", "Die Entscheidung wird gespeichert"],
  "firm.show": ["Searching for the person", "Nach der Person wird gesucht"],
  "import.undo": ["Undoing the import", "Der Import wird zurückgenommen"],
  "memory.erase": ["Erasing memories", "Erinnerungen werden gelöscht"],
  "memory.export": ["Exporting memories", "Erinnerungen werden exportiert"],
  "memory.share": ["Adding the rule to the file", "Die Regel wird an die Datei angehängt"],
  "memory.write_many": ["Storing memories", "Erinnerungen werden gespeichert"],
  "office.collect": ["Collecting reports and answers", "Berichte und Antworten werden eingesammelt"],
  "office.receipt": ["Writing the receipt", "Der Nachweis wird erstellt"],
  "office.report": ["Writing the access report", "Die Auskunft wird erstellt"],
  "person.untagged": ["Looking for memories to tag", "Zuzuordnende Erinnerungen werden gesucht"],
  "policy.report": ["Writing the status report", "Der Statusbericht wird erstellt"],
  "project.delete": ["Deleting the project", "Das Projekt wird gelöscht"],
  "project.recheck": ["Checking memories against the rules", "Erinnerungen werden an den Regeln geprüft"],
  "project.reset": ["Erasing the project’s memories", "Das Projekt wird geleert"],
  "rules.run": ["Keeping house", "Es wird aufgeräumt"],
  "store.verify": ["Checking the whole store", "Das ganze Gedächtnis wird geprüft"],
  "subject.erase": ["Erasing the person", "Die Person wird gelöscht"],
  "subject.export": ["Writing the access report", "Die Auskunft wird erstellt"],
  "subject.rule": ["Saving the ruling", "Die Entscheidung wird gespeichert"],
  "subject.find": ["Searching for the person", "Nach der Person wird gesucht"],
} as const satisfies Record<JobMethod, readonly [string, string]>;

export const t = catalogue("jobs", {
  ...NAMES,
  preview: ["Preparing the preview", "Die Vorschau wird erstellt"],
  running: ["Running now", "Läuft gerade"],
  cancelNamed: ["Cancel: {{name}}", "Abbrechen: {{name}}"],
  cancelling: ["Cancelling…", "Wird abgebrochen …"],
  toTheEnd: ["Cannot be cancelled", "Lässt sich nicht abbrechen"],
});

/** A dry run must not say that it is erasing. */
export const jobName = ({ method, dryRun }: LongJob) => t(dryRun ? "preview" : method);
