import { catalogue } from "../i18n/catalogue";

export const t = catalogue("products", {
  stillHas_one: ["{{name}} still has this", "{{name}} hat das weiterhin"],
  stillHas_other: ["{{name}} still has {{count, number}} of these", "{{name}} hat {{count, number}} davon weiterhin"],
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
