import { catalogue } from "../../i18n/catalogue";

export const t = catalogue("about", {
  title: ["About you", "Über Sie"],
  heading: ["What your assistants know about you", "Was Ihre Assistenten über Sie wissen"],
});
