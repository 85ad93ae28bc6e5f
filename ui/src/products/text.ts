import { catalogue } from "../i18n/catalogue";

export const t = catalogue("products", {
  stillHas_one: ["{{name}} still has this", "{{name}} hat das weiterhin"],
  stillHas_other: ["{{name}} still has {{count, number}} of these", "{{name}} hat {{count, number}} davon weiterhin"],
  pausedHere_one: [
    "{{name}} still has it. Deleting it gives you a message for {{name}}.",
    "{{name}} hat sie weiterhin. Wenn Sie sie löschen, erhalten Sie eine Nachricht für {{name}}.",
  ],
  pausedHere_other: [
    "What you pasted from {{name}} is still there. Deleting it gives you a message for {{name}}.",
    "Was Sie aus {{name}} eingefügt haben, steht dort weiterhin. Wenn Sie es löschen, erhalten Sie eine Nachricht für {{name}}.",
  ],
  cannotReach: [
    "Mempane cannot change what {{name}} remembers. Paste this message into a chat there.",
    "Mempane kann nicht ändern, was sich {{name}} merkt. Fügen Sie diese Nachricht dort in einen Chat ein.",
  ],
  message: ["Message for {{name}}", "Nachricht für {{name}}"],
  read: ["Read the message", "Nachricht lesen"],
  copy: ["Copy the message", "Nachricht kopieren"],
  alsoForget: ["Please also forget these:", "Bitte vergiss auch diese:"],
  pleaseForget: ["Please forget these memories about me:", "Bitte vergiss diese Erinnerungen an mich:"],
});
