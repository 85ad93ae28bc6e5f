import { catalogue } from "../../i18n/catalogue";

export const t = catalogue("custody", {
  autostart: ["Start at login", "Bei der Anmeldung starten"],
  autostartHint: [
    "So that you hear when something waits for review.",
    "Damit Sie erfahren, wenn etwas auf Prüfung wartet.",
  ],
  backups: ["Backups", "Sicherungen"],
  backupsText: [
    "Encrypted copies on this computer. What you erase yourself is removed from them too. Nothing else changes one that you made.",
    "Verschlüsselte Kopien auf diesem Computer. Was Sie selbst löschen, wird auch daraus entfernt. Sonst ändert nichts eine von Ihnen angelegte Sicherung.",
  ],
  daily: ["Daily backups to keep", "Anzahl täglicher Sicherungen"],
  dailyHint: ["With 0, none are made.", "Bei 0 werden keine angelegt."],
  noBackups: ["There is no backup yet.", "Es gibt noch keine Sicherung."],
  backUp: ["Back up now", "Jetzt sichern"],
  backedUp: ["Backed up to {{path}}", "Gesichert unter {{path}}"],
  "kind.manual": ["Made by you", "Von Ihnen angelegt"],
  "kind.daily": ["Daily", "Täglich"],
  "kind.snapshot": ["Taken before a restore", "Vor einer Wiederherstellung angelegt"],
  restore: ["Restore…", "Wiederherstellen …"],
  restoreTitle: ["Go back to {{when}}?", "Zum Stand vom {{when}} zurückkehren?"],
  restoreText: [
    "Your memories become what they were then. A backup of the present is taken first, so you can return to it.",
    "Ihre Erinnerungen erhalten den damaligen Stand. Zuvor wird der jetzige gesichert, sodass Sie zu ihm zurückkehren können.",
  ],
  restoreKeeps: [
    "Assistants’ access, pauses and the activity log stay as they are now. Nothing that was erased returns, and no assistant that was disconnected.",
    "Zugriffsrechte, Pausen und das Aktivitätsprotokoll bleiben, wie sie sind. Nichts Gelöschtes kehrt zurück, und kein getrennter Assistent.",
  ],
  restoreConfirm: ["Restore this backup", "Sicherung wiederherstellen"],
  restored: ["Restored the backup", "Sicherung wiederhergestellt"],
  delete: ["Delete the backup of {{when}}", "Sicherung vom {{when}} löschen"],
  deleteTitle: ["Delete the backup of {{when}}?", "Sicherung vom {{when}} löschen?"],
  deleteText: [
    "This file is deleted for good. Your memories stay as they are.",
    "Diese Datei wird endgültig gelöscht. Ihre Erinnerungen bleiben, wie sie sind.",
  ],
  deleteConfirm: ["Delete the backup", "Sicherung löschen"],
  move: ["Change where the key is kept…", "Ablage des Schlüssels ändern …"],
  moveTitle: ["Where the key is kept", "Ablage des Schlüssels"],
  moved: ["Changed how the key is kept", "Ablage des Schlüssels geändert"],
  "place.keyring": ["In the system’s keyring", "Im Schlüsselbund des Systems"],
  "place.keyring.text": [
    "Your memory opens when you log in. A copy of the data folder is useless without the keyring.",
    "Das Gedächtnis öffnet sich mit Ihrer Anmeldung. Eine Kopie des Datenordners ist ohne den Schlüsselbund nutzlos.",
  ],
  "place.file": ["In a file", "In einer Datei"],
  "place.file.text": [
    "This works without a keyring, but whoever gets both that file and the data can read your memory.",
    "Das geht ohne Schlüsselbund, aber wer diese Datei und die Daten erhält, kann Ihr Gedächtnis lesen.",
  ],
  "place.passphrase": ["Behind a passphrase", "Hinter einer Passphrase"],
  "place.passphrase.text": [
    "After each start, assistants have no memory until you enter it. If you forget it, only the recovery key helps: save that first.",
    "Nach jedem Start haben Assistenten kein Gedächtnis, bis Sie sie eingeben. Vergessen Sie sie, hilft nur der Wiederherstellungsschlüssel: Sichern Sie ihn zuerst.",
  ],
  newPassphrase: ["New passphrase", "Neue Passphrase"],
  shortest: [
    "At least {{count}} characters. Several unrelated words work well.",
    "Mindestens {{count}} Zeichen. Mehrere zusammenhanglose Wörter eignen sich gut.",
  ],
  again: ["Once more", "Noch einmal"],
  differs: ["The two are not the same.", "Die beiden stimmen nicht überein."],
  rotate: ["Replace the key…", "Schlüssel erneuern …"],
  rotateTitle: ["Replace the key?", "Schlüssel erneuern?"],
  rotateText: [
    "Your memory is encrypted again with a new key. Do this if somebody may have seen the key or the recovery key.",
    "Ihr Gedächtnis wird mit einem neuen Schlüssel verschlüsselt. Tun Sie das, wenn jemand den Schlüssel oder den Wiederherstellungsschlüssel gesehen haben könnte.",
  ],
  rotateWarning: [
    "Your recovery key will no longer open it. The new one is shown next: save it.",
    "Ihr Wiederherstellungsschlüssel öffnet es danach nicht mehr. Der neue wird gleich angezeigt: Sichern Sie ihn.",
  ],
  rotateConfirm: ["Replace the key", "Schlüssel erneuern"],
  integrity: ["Integrity", "Unversehrtheit"],
  integrityText: [
    "Checks the database, the search index and the activity log.",
    "Prüft die Datenbank, den Suchindex und das Aktivitätsprotokoll.",
  ],
  verify: ["Verify now", "Jetzt überprüfen"],
  verifying: ["Verifying…", "Wird überprüft …"],
  sound: [
    "The database, the search index and the activity log are intact.",
    "Datenbank, Suchindex und Aktivitätsprotokoll sind unversehrt.",
  ],
  "damaged.database": [
    "The database is damaged. Restore a backup.",
    "Die Datenbank ist beschädigt. Stellen Sie eine Sicherung wieder her.",
  ],
  "damaged.index": ["The search index does not match the database", "Der Suchindex passt nicht zur Datenbank"],
});
