import { catalogue } from "../../i18n/catalogue";

/** The model that lets recall go by meaning. */
export const t = catalogue("model", {
  modelTitle: ["Better search", "Bessere Suche"],
  modelText: [
    "Search matches words. With a small language model, “car” also finds “vehicle”. The model runs on this computer.",
    "Die Suche vergleicht Wörter. Mit einem kleinen Sprachmodell findet „Auto“ auch „Fahrzeug“. Das Modell läuft auf diesem Computer.",
  ],
  model: ["Model", "Modell"],
  "model.english": ["English", "Englisch"],
  "model.multilingual": ["Multilingual", "Mehrsprachig"],
  "model.english.choice": ["English: smaller and quicker", "Englisch: kleiner und schneller"],
  "model.multilingual.choice": [
    "Multilingual: German and many other languages",
    "Mehrsprachig: Deutsch und viele weitere Sprachen",
  ],
  download: ["Download and turn on", "Herunterladen und einschalten"],
  fromFolder: ["Use a folder…", "Ordner verwenden …"],
  downloadHint: [
    "This downloads the model from Hugging Face (huggingface.co). No memory is sent.",
    "Das Modell wird von Hugging Face (huggingface.co) heruntergeladen. Es wird keine Erinnerung gesendet.",
  ],
  installing: ["Installing the model: {{name}}", "Das Modell wird installiert: {{name}}"],
  modelOn: ["On: {{name}}", "Eingeschaltet: {{name}}"],
  pending_one: [
    "{{count, number}} memory is still being prepared. Until then, its words find it.",
    "{{count, number}} Erinnerung wird noch vorbereitet. Bis dahin wird sie über Wörter gefunden.",
  ],
  pending_other: [
    "{{count, number}} memories are still being prepared. Until then, their words find them.",
    "{{count, number}} Erinnerungen werden noch vorbereitet. Bis dahin werden sie über Wörter gefunden.",
  ],
  indexed: ["Every memory can be found by meaning.", "Jede Erinnerung lässt sich nach Bedeutung finden."],
  modelFailed: [
    "The model does not work, so search goes by words alone",
    "Das Modell funktioniert nicht, daher wird nur nach Wörtern gesucht",
  ],
  turnOff: ["Turn off", "Ausschalten"],
  offline: ["Without the internet", "Ohne Internet"],
  "technical.folder": [
    "Use a folder with a BERT model’s config.json, tokenizer.json and model.safetensors.",
    "Es genügt ein Ordner mit config.json, tokenizer.json und model.safetensors eines BERT-Modells.",
  ],
});
