import { catalogue } from "../i18n/catalogue";

export const t = catalogue("shell", {
  places: ["Places", "Bereiche"],
  projects: ["Projects", "Projekte"],
  folderMissing: ["Its folder is missing", "Der Ordner fehlt"],
  "keystore.keyring": ["Encrypted, key in keyring", "Verschlüsselt, Schlüssel im Schlüsselbund"],
  "keystore.file": ["Encrypted, key in a file", "Verschlüsselt, Schlüssel in einer Datei"],
  "keystore.passphrase": ["Encrypted, with a passphrase", "Verschlüsselt, mit Passphrase"],
  encrypted: ["Encrypted", "Verschlüsselt"],
  readOnly: ["Auditor: read-only", "Audit: nur lesen"],
  allPaused: [
    "All memory is paused. Mempane gives assistants nothing and stores nothing.",
    "Alles ist pausiert. Mempane gibt Assistenten nichts und speichert nichts.",
  ],
  resume: ["Resume", "Fortsetzen"],
  connecting: ["Opening your memory…", "Das Gedächtnis wird geöffnet …"],
  reconnecting: [
    "The service is not answering. Reconnecting… What you see may be out of date.",
    "Der Dienst antwortet nicht. Die Verbindung wird wiederhergestellt … Die Anzeige kann veraltet sein.",
  ],
  downTitle: ["Mempane cannot open your memory", "Mempane kann das Gedächtnis nicht öffnen"],
  keepsTrying: ["Mempane keeps trying by itself.", "Mempane versucht es von selbst weiter."],
  lockedTitle: ["Your memory is locked", "Das Gedächtnis ist gesperrt"],
  lockedText: [
    "Its key is missing or wrong. Nothing was changed or lost. Put the key back, or enter the recovery key.",
    "Der Schlüssel fehlt oder ist falsch. Nichts wurde verändert oder ging verloren. Stellen Sie den Schlüssel wieder her oder geben Sie den Wiederherstellungsschlüssel ein.",
  ],
  enterKey: ["Enter the recovery key", "Wiederherstellungsschlüssel eingeben"],
  recoveryKey: ["Recovery key", "Wiederherstellungsschlüssel"],
  keyHint: [
    "64 characters, 0 to 9 and a to f. Spaces and dashes do not matter.",
    "64 Zeichen, 0 bis 9 und a bis f. Leerzeichen und Bindestriche spielen keine Rolle.",
  ],
  wrongKey: ["That key does not open this memory.", "Dieser Schlüssel öffnet das Gedächtnis nicht."],
  choosePassphrase: [
    "Your old passphrase stops working, so choose a new one.",
    "Ihre bisherige Passphrase gilt danach nicht mehr. Wählen Sie eine neue.",
  ],
  newPassphraseSet: [
    "Unlocked. Your new passphrase protects your memory now.",
    "Entsperrt. Ihre neue Passphrase schützt jetzt das Gedächtnis.",
  ],
  noPassphraseNow: [
    "Your memory has no passphrase now: the new one could not be set. Set it in Settings, under “Change where the key is kept”.",
    "Ihr Gedächtnis hat jetzt keine Passphrase: Die neue ließ sich nicht setzen. Holen Sie das in den Einstellungen unter „Ablage des Schlüssels ändern“ nach.",
  ],
  enterPassphrase: ["Enter the passphrase", "Passphrase eingeben"],
  passphraseText: ["It is protected by your passphrase.", "Es ist durch Ihre Passphrase geschützt."],
  unlock: ["Unlock", "Entsperren"],
  "terminal.title": ["Let this command act as you?", "Darf dieser Befehl in Ihrem Namen handeln?"],
  "terminal.text": [
    "It was started in a terminal, and asks in place of your passphrase. Approve it only if you typed it yourself just now: it could read, change and erase all of your memory.",
    "Er wurde in einem Terminal gestartet und fragt hier statt nach Ihrer Passphrase. Geben Sie ihn nur frei, wenn Sie ihn gerade selbst eingegeben haben: Er könnte das ganze Gedächtnis lesen, ändern und löschen.",
  ],
  "terminal.approve": ["Approve", "Freigeben"],
  "terminal.decline": ["Decline", "Ablehnen"],
  crashed: ["This screen ran into an error", "In dieser Ansicht ist ein Fehler aufgetreten"],
  open: ["Open Mempane", "Mempane öffnen"],
  heldTitle: ["A memory is waiting for review", "Eine Erinnerung wartet auf Prüfung"],
  heldBody: ["Open Mempane to approve or reject it.", "Öffnen Sie Mempane, um sie freizugeben oder abzulehnen."],
  clickHelp: [
    "Shift+click selects a range of rows, and {{key}}+click adds one.",
    "Umschalt+Klick wählt einen Bereich von Zeilen, {{key}}+Klick fügt eine hinzu.",
  ],
  desk: ["Privacy desk", "Datenschutz"],
  deskNote: [
    "For data about other people: who is in it, what they ask, and what is due",
    "Für Daten über andere: wer vorkommt, was sie verlangen und was ansteht",
  ],
});
