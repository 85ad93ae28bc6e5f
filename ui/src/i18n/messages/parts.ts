import type { Template } from "./template";

/** The pieces that the service puts into its messages. */
export const parts: Template[] = [
  // What could not be done to a file
  ["create", "anlegen"],
  ["listen on", "als Socket öffnen"],
  ["lock", "sperren"],
  ["open", "öffnen"],
  ["protect", "schützen"],
  ["read", "lesen"],
  ["remove", "entfernen"],
  ["write", "schreiben"],
  ["write to", "beschreiben"],

  // Why
  ["the disk is full", "Der Datenträger ist voll"],
  ["the folder is read-only", "Der Ordner ist schreibgeschützt"],
  ["another user is listening there", "Dort läuft der Dienst eines anderen Benutzerkontos"],
  [
    "it is an Office document; save it as CSV or text",
    "Sie ist ein Office-Dokument. Speichern Sie sie als CSV oder Text",
  ],
  ["is not a date. Write it as 2031-12-31", "ist kein Datum. Schreiben Sie es in der Form 2031-12-31"],
  ["its list of files is missing or too long", "Ihr Inhaltsverzeichnis fehlt oder ist zu lang"],
  ["it is not a JSON object", "Der Inhalt ist kein JSON-Objekt"],
  ["`{name}` is not an object", "`{name}` ist kein Objekt"],
  ["`{name}` is not a table", "`{name}` ist keine Tabelle"],
  ["it fails its checksum", "Die Prüfsumme stimmt nicht"],
  ["{file} fails its checksum", "die Prüfsumme von {file} stimmt nicht"],
  ["it is not a BERT model", "es ist kein BERT-Modell"],
  ["{name} is missing, or has another shape or type", "{name} fehlt oder hat eine andere Form oder einen anderen Typ"],
  ["config.json: {cause}", "config.json: {cause}"],
  ["tokenizer.json: {cause}", "tokenizer.json: {cause}"],
  ["model.safetensors: {cause}", "model.safetensors: {cause}"],

  // The key
  ["the system keyring", "im Schlüsselbund des Systems"],
  ["the key file {path}", "in der Schlüsseldatei {path}"],
  ["its wrapper", "hinter der Passphrase"],
  ["which no longer has the entry {service}/{entry}", "der den Eintrag {service}/{entry} nicht mehr enthält"],
  ["which is locked or cannot be reached ({cause})", "der gesperrt oder nicht erreichbar ist ({cause})"],
  [
    "Nothing was changed. With the recovery key, `mempane key recover` opens the store again.",
    "Nichts wurde verändert. Mit dem Wiederherstellungsschlüssel öffnet `mempane key recover` das Gedächtnis wieder.",
  ],

  // Limits
  ["{count} KiB", "{count} KiB"],
  ["16 MiB", "16 MiB"],
  ["2 GiB unpacked", "2 GiB (entpackt)"],
  ["32 MiB for a zip inside another archive", "32 MiB für ein Zip in einem anderen Archiv"],
  ["{count} entries", "{count} Einträgen"],
  ["{count} in a batch", "{count} Einträgen auf einmal"],
  ["{count} files", "{count} Dateien"],
  ["{count} archives inside one another", "{count} ineinander verschachtelten Archiven"],

  // What the check of the whole store counts
  ["rows point to something that is gone", "Einträge, die ins Leere verweisen"],
  ["erased texts are still there", "Gelöschte Texte, die noch vorhanden sind"],
  ["rows have lost their text", "Einträge, deren Text fehlt"],

  // What a name or a setting may not hold. These arrive without their rule's code.
  [
    "It holds a key or token. Store where the credential is kept, not its value.",
    "Das Feld enthält einen Schlüssel oder ein Token. Nennen Sie den Ablageort, nicht den Wert.",
  ],
  [
    "It holds a password. Store where the password is kept, not its value.",
    "Das Feld enthält ein Passwort. Nennen Sie den Ablageort, nicht den Wert.",
  ],
  [
    "It holds a private key. Store where the key is kept, not the key.",
    "Das Feld enthält einen privaten Schlüssel. Nennen Sie den Ablageort, nicht den Wert.",
  ],
  [
    "It holds an address with credentials in it. Store the address without them.",
    "Das Feld enthält eine Adresse mit Zugangsdaten. Lassen Sie diese weg.",
  ],
  [
    "It holds a credential in base64. Store where the credential is kept, not its value.",
    "Das Feld enthält Zugangsdaten in Base64. Nennen Sie den Ablageort, nicht den Wert.",
  ],
  [
    "It holds a card number. Leave the number out, or point to the record that has it.",
    "Das Feld enthält eine Kartennummer. Lassen Sie sie weg oder verweisen Sie auf den Datensatz.",
  ],
  [
    "It holds a bank account number. Leave the number out, or point to the record that has it.",
    "Das Feld enthält eine Kontonummer. Lassen Sie sie weg oder verweisen Sie auf den Datensatz.",
  ],
  [
    "It holds a government ID, tax or social security number. Leave the number out, or point to the record that has it.",
    "Das Feld enthält eine Ausweis-, Steuer- oder Sozialversicherungsnummer. Lassen Sie sie weg oder verweisen Sie auf den Datensatz.",
  ],
  [
    "It states a person's criminal record, which is never stored. Leave that out.",
    "Das Feld nennt Vorstrafen einer Person, und die werden nie gespeichert. Lassen Sie das weg.",
  ],
  [
    "It states a person's immigration status, which is never stored. Leave that out.",
    "Das Feld nennt den Aufenthaltsstatus einer Person, und der wird nie gespeichert. Lassen Sie das weg.",
  ],
];

/** The commonest errors of Linux and macOS. Their wording is the system's, so no Rust source has it. */
export const systemCauses: Template[] = [
  ["No such file or directory (os error 2)", "Datei oder Ordner nicht gefunden"],
  ["Permission denied (os error 13)", "Keine Berechtigung"],
  ["Not a directory (os error 20)", "Das ist kein Ordner"],
  ["Is a directory (os error 21)", "Das ist ein Ordner"],
  ["No space left on device (os error 28)", "Der Datenträger ist voll"],
  ["Read-only file system (os error 30)", "Der Datenträger ist schreibgeschützt"],
];

/** The German labels of the fields that a message can name. */
export const fields = new Map([
  ["aliases", "Aliasse"],
  ["blocked_sources", "Gesperrte Quellen"],
  ["blocked_words", "Gesperrte Wörter"],
  ["categories", "Kategorien"],
  ["category", "Kategorie"],
  ["confidence", "Gewissheit"],
  ["controller.automated_decisions", "Automatisierte Entscheidungen"],
  ["controller.contact", "Kontakt"],
  ["controller.name", "Name"],
  ["controller.transfers", "Übermittlungen"],
  ["external_id", "Externe ID"],
  ["folder", "Ordner"],
  ["ids", "Auswahl"],
  ["import", "Import"],
  ["importance", "Wichtigkeit"],
  ["key", "Schlüssel"],
  ["legal_basis", "Rechtsgrundlage"],
  ["name", "Name"],
  ["path", "Pfad"],
  ["purpose", "Zweck"],
  ["purposes", "Zwecke"],
  ["query", "Suche"],
  ["request", "Eingabe"],
  ["session", "Sitzung"],
  ["source.ref", "Verweis"],
  ["subjects", "Betrifft"],
  ["tags", "Schlagwörter"],
  ["text", "Text"],
]);
