// An answer exists only here until its file is saved, so it is kept for as long as the window is open.
import { GuardedButton } from "../../../actions/GuardedButton";
import { shell } from "../../../api/bridge";
import { change } from "../../../api/hooks";
import type { FirmAnswer, FirmRequest, NamedFile } from "../../../api/protocol";
import { formatDate } from "../../../i18n/format";
import { createStore, useStore } from "../../../lib/store";
import { Notice } from "../../../parts/Notice";
import { attempt, toast } from "../../../parts/toasts";
import { t } from "./text";

/** It names nobody, and its file is encrypted. */
type Unsaved = Pick<FirmRequest, "id" | "issued_at"> & { file: NamedFile };

const unsaved = createStore<Unsaved[]>([]);

export const useUnsavedAnswers = () => useStore(unsaved);

async function save(answer: Unsaved) {
  const path = await shell.saveFile(answer.file.name, answer.file.content);
  if (!path) return;
  unsaved.set(unsaved.get().filter((other) => other !== answer));
  toast(t("saved", { path }));
}

/** Returns as soon as the request is answered, so that no dialog waits behind the one that saves. */
export async function answerRequest(
  { id, issued_at }: FirmRequest,
  choices: Omit<FirmAnswer, "id">,
  afterwards?: () => unknown,
) {
  const answer = { id, issued_at, file: (await change("firm.answer", { id, ...choices })).file };
  unsaved.set([...unsaved.get().filter((other) => other.id !== id), answer]);
  void attempt(() => save(answer)).then(afterwards);
}

export function UnsavedAnswers() {
  return useUnsavedAnswers().map((answer) => (
    <Notice key={answer.id} tone="attention" title={t("unsaved")} alert>
      {t("unsavedText", { day: formatDate(answer.issued_at) })}
      <div className="buttons">
        <GuardedButton run={() => save(answer)}>{t("save")}</GuardedButton>
      </div>
    </Notice>
  ));
}
