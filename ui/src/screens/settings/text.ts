import { catalogue } from "../../i18n/catalogue";

export const t = catalogue("settings", {
  title: ["Settings", "Einstellungen"],
  general: ["General", "Allgemein"],
  language: ["Language", "Sprache"],
  system: ["Same as the system", "Wie das System"],
  notifications: ["Notify me when something waits for review", "Benachrichtigen, wenn etwas auf Prüfung wartet"],
  notificationsHint: [
    "A notification never shows the text of a memory.",
    "Eine Benachrichtigung zeigt nie den Text einer Erinnerung.",
  ],
  retention: ["Keep the activity log for", "Aktivitätsprotokoll aufbewahren für"],
  retentionHint: [
    "Older entries are removed for good. The log holds no memory text.",
    "Ältere Einträge werden endgültig entfernt. Das Protokoll enthält keine Erinnerungstexte.",
  ],
  encryption: ["Encryption", "Verschlüsselung"],
  encryptionText: [
    "Your memory is one encrypted file on this computer.",
    "Ihr Gedächtnis ist eine verschlüsselte Datei auf diesem Computer.",
  ],
  "keystore.keyring": ["The key is in your system’s keyring", "Der Schlüssel liegt im Schlüsselbund des Systems"],
  "keystore.keyring.text": [
    "A copy of the data folder is useless without it.",
    "Eine Kopie des Datenordners ist ohne ihn nutzlos.",
  ],
  "keystore.passphrase": [
    "The key is protected by your passphrase",
    "Der Schlüssel ist durch Ihre Passphrase geschützt",
  ],
  "keystore.passphrase.text": [
    "Your memory stays locked after each start until you enter it.",
    "Nach jedem Start bleibt das Gedächtnis gesperrt, bis Sie sie eingeben.",
  ],
  "keystore.file": ["The key is in a file", "Der Schlüssel liegt in einer Datei"],
  "keystore.file.text": [
    "Only your user account can read the key file, but whoever gets a copy of both that file and the data, from a backup for example, can read your memory.",
    "Nur Ihr Benutzerkonto kann die Schlüsseldatei lesen. Wer aber eine Kopie dieser Datei und der Daten erhält, etwa aus einer Sicherung, kann Ihr Gedächtnis lesen.",
  ],
  recoveryKey: ["Recovery key", "Wiederherstellungsschlüssel"],
  recoveryText: [
    "If the key is ever lost, only the recovery key opens your memory. Keep it in a password manager.",
    "Geht der Schlüssel verloren, öffnet nur der Wiederherstellungsschlüssel Ihr Gedächtnis. Bewahren Sie ihn in einem Passwortmanager auf.",
  ],
  showKey: ["Show the recovery key", "Wiederherstellungsschlüssel anzeigen"],
  keyWarning: [
    "Whoever has this key and the data folder can read everything. Never give it to an assistant.",
    "Wer diesen Schlüssel und den Datenordner hat, kann alles lesen. Geben Sie ihn nie einem Assistenten.",
  ],
  saveKey: ["Save to a file…", "In Datei speichern …"],
  keySaved: ["Saved to {{path}}", "Gespeichert unter {{path}}"],
  about: ["About", "Über Mempane"],
  aboutText: [
    "Assistants keep their memory while this window is closed.",
    "Assistenten behalten ihr Gedächtnis auch bei geschlossenem Fenster.",
  ],
  version: ["Version", "Version"],
  home: ["Data folder", "Datenordner"],
  socket: ["Address for programs", "Adresse für Programme"],
});
