import { useState } from "react";
import { change } from "../../api/hooks";
import { GatedText, type Refusal } from "../../memory/Reasons";
import { FormDialog } from "../../parts/FormDialog";
import { toast } from "../../parts/toasts";
import { t } from "./text";

const SAID = { stored: "added", duplicate: "known", held: "waitsInReview" } as const;

/** Only a sentence. The editor under Memories has the other fields. */
export function AddDialog({ project, onAdded }: { project: string; onAdded: (id: string) => void }) {
  const [text, setText] = useState("");
  const [refusal, setRefusal] = useState<Refusal>();
  async function add() {
    const { outcome, id, reasons } = await change("memory.write", { project, text, source: { type: "user" } });
    if (outcome === "refused") {
      setRefusal({ reasons, values: { text } });
      return "stay";
    }
    toast(t(SAID[outcome]));
    if (id) onAdded(id);
  }
  return (
    <FormDialog title={t("addTitle")} multiline dirty={text !== ""} canSubmit={text.trim() !== ""} onSubmit={add}>
      <GatedText label={t("addLabel")} text={text} onChange={setText} refusal={refusal} onRefusal={setRefusal} />
    </FormDialog>
  );
}
