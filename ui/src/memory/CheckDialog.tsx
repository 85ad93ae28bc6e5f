import { useState } from "react";
import { change } from "../api/hooks";
import type { CheckAdd, Memory } from "../api/protocol";
import { openDialog } from "../parts/dialogs";
import { Excerpts } from "../parts/EraseDialog";
import { TextField } from "../parts/fields";
import { FormDialog } from "../parts/FormDialog";
import { toast } from "../parts/toasts";
import { t } from "./checkText";

export async function saveCheck(check: CheckAdd) {
  const { id } = await change("check.add", check);
  toast(t("checkSaved"), () => change("check.remove", { id }));
}

export const addCheckFor = (memory: Memory) => openDialog(<CheckDialog memory={memory} />);

function CheckDialog({ memory }: { memory: Memory }) {
  const [query, setQuery] = useState("");
  return (
    <FormDialog
      title={t("checkTitle")}
      dirty={query !== ""}
      canSubmit={query.trim() !== ""}
      onSubmit={() => saveCheck({ query: query.trim(), memory: memory.id })}
    >
      <Excerpts mentions={[memory]} total={1} />
      <TextField label={t("checkQuestion")} hint={t("checkHint")} value={query} onChange={setQuery} />
    </FormDialog>
  );
}
