import { useEffect, useRef, useState } from "react";
import { Keys } from "../../actions/ActionButton";
import { chordOf } from "../../actions/keys";
import type { Memory } from "../../api/protocol";
import { common } from "../../i18n/common";
import { GatedText, type Refusal } from "../../memory/Reasons";
import { Button } from "../../parts/Button";
import { Notice } from "../../parts/Notice";
import { SafeText } from "../../parts/SafeText";
import { attempt } from "../../parts/toasts";
import { correctLine } from "./commands";
import { type Draft, isAt, usePage } from "./page";
import { t } from "./text";

/** Takes a line's place while it is corrected. */
export function LineEditor({ memory, draft }: { memory: Memory; draft: Draft }) {
  const { setDrafts } = usePage();
  const [refusal, setRefusal] = useState<Refusal>();
  const [busy, setBusy] = useState(false);
  const { text, was } = draft;
  const type = (text: string) => setDrafts((all) => all.map((own) => (isAt(own, draft) ? { ...own, text } : own)));
  const close = () => setDrafts((all) => all.filter((other) => !isAt(other, draft)));

  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    const field = form.current?.querySelector("textarea");
    field?.focus();
    field?.setSelectionRange(field.value.length, field.value.length);
  }, []);

  const ready = text.trim() !== "" && !busy;
  async function save() {
    if (!ready) return;
    // Sending the same text would confirm it.
    if (text.trim() === was.trim()) return close();
    setBusy(true);
    const { outcome, reasons } = await correctLine(memory, text).finally(() => setBusy(false));
    if (outcome === "refused") setRefusal({ reasons, values: { text } });
    else close();
  }

  return (
    <form
      ref={form}
      onSubmit={(event) => {
        event.preventDefault();
        void attempt(save);
      }}
      onKeyDown={(event) => {
        if (event.nativeEvent.isComposing) return;
        const chord = chordOf(event);
        const saves = chord === "mod+Enter" || (chord === "Enter" && event.target instanceof HTMLTextAreaElement);
        if (!saves && chord !== "Escape") return;
        event.preventDefault();
        if (saves) void attempt(save);
        else close();
      }}
    >
      <GatedText label={t("correctLabel")} text={text} onChange={type} refusal={refusal} onRefusal={setRefusal} />
      {memory.text !== was && !busy && (
        <Notice tone="attention" title={t("changedMeanwhile")} alert>
          <SafeText text={memory.text} />
        </Notice>
      )}
      <div className="buttons">
        <Button type="submit" tone="primary" aria-disabled={!ready}>
          {common("save")} <Keys chord="Enter" />
        </Button>
        <Button onClick={close}>
          {common("cancel")} <Keys chord="Escape" />
        </Button>
      </div>
    </form>
  );
}
