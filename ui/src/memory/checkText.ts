import { catalogue } from "../i18n/catalogue";

/** Saving a question that should find a memory. */
export const t = catalogue("check", {
  checkTitle: ["Test that a question finds this", "Testen, ob eine Frage das findet"],
  checkQuestion: ["A question that should find it", "Eine Frage, die sie finden soll"],
  checkHint: ["Word it as an assistant would ask.", "Formulieren Sie so, wie ein Assistent fragen würde."],
  checkSaved: ["Saved under Assistants, Test questions", "Unter Assistenten, Testfragen gespeichert"],
});
