import { useState } from "react";
import { change, useRpc } from "../api/hooks";
import type { PersonRecord } from "../api/protocol";
import { common } from "../i18n/common";
import { batches, sameJson, toggled } from "../lib/collections";
import { personName } from "../memory/describe";
import { navigate } from "../navigation/route";
import { Capped } from "../parts/Capped";
import { ListField, TextField } from "../parts/fields";
import { FormDialog } from "../parts/FormDialog";
import { Notice } from "../parts/Notice";
import { Pending } from "../parts/Pending";
import { toast } from "../parts/toasts";
import { distinctName } from "./namesakes";
import { PersonPicker, type Picked } from "./PersonPicker";
import { t } from "./personText";
import { TraceText } from "./TraceText";

const show = (person: PersonRecord) => navigate({ screen: "people", person });

/** Gives a name that has no record one first. */
export async function tagMemories(person: Picked, memories: { id: string }[]) {
  const id = person.id || (await change("person.save", { name: person.name })).id;
  for (const batch of batches(memories)) await change("person.tag", { id, memories: batch.map(({ id }) => id) });
  toast(t("tagged", { count: memories.length }));
}

export function PersonDialog({ person }: { person?: PersonRecord }) {
  const before = { name: person?.name ?? "", aliases: person?.aliases ?? [], outside: person?.external_id ?? "" };
  const [draft, setDraft] = useState(before);
  const [name, outside] = [draft.name.trim(), draft.outside.trim()];

  async function save() {
    const saved = await change("person.save", {
      id: person?.id || undefined,
      name: name || undefined,
      aliases: draft.aliases,
      external_id: outside || null,
    });
    show(saved);
  }

  return (
    <FormDialog
      title={t(person?.id ? "editTitle" : "addTitle")}
      dirty={!sameJson(draft, before)}
      canSubmit={name !== "" || (outside !== "" && before.name === "")}
      onSubmit={save}
    >
      <TextField label={common("name")} value={draft.name} onChange={(name) => setDraft({ ...draft, name })} />
      <ListField
        label={t("aliases")}
        hint={t("aliasesHint")}
        value={draft.aliases}
        onChange={(aliases) => setDraft({ ...draft, aliases })}
      />
      <TextField
        label={t("outsideId")}
        hint={t("outsideIdHint")}
        value={draft.outside}
        onChange={(outside) => setDraft({ ...draft, outside })}
      />
    </FormDialog>
  );
}

export function MergeDialog({ person }: { person: PersonRecord }) {
  const [into, setInto] = useState<Picked>();
  return (
    <FormDialog
      title={t("mergeTitle", { name: personName(person) })}
      submitLabel={t("merge")}
      canSubmit={!!into}
      onSubmit={async () => into && show(await change("person.merge", { from: person.id, into: into.id }))}
    >
      <PersonPicker label={t("mergeInto")} except={person.id} value={into} onChange={setInto} />
      {into && (
        <Notice tone="attention">{t("mergeText", { from: distinctName(person), into: distinctName(into) })}</Notice>
      )}
    </FormDialog>
  );
}

export function SplitDialog({ person }: { person: PersonRecord }) {
  const { data, error } = useRpc("subject.find", { subject: { id: person.id } });
  const [name, setName] = useState(person.name ?? "");
  const [outside, setOutside] = useState("");
  const [memories, setMemories] = useState<string[]>([]);
  const tagged = data?.traces.filter(({ holder, link }) => holder === "memory" && link === "tagged");

  async function split() {
    const fields = { name: name.trim(), external_id: outside.trim() || undefined };
    show(await change("person.split", { id: person.id, memories, ...fields }));
  }

  return (
    <FormDialog
      title={t("splitTitle", { name: personName(person) })}
      size="wide"
      submitLabel={t("split", { count: memories.length })}
      dirty={memories.length > 0}
      canSubmit={memories.length > 0 && name.trim() !== ""}
      onSubmit={split}
    >
      <p>{t("splitText")}</p>
      <div className="columns">
        <TextField label={t("splitName")} value={name} onChange={setName} />
        <TextField label={t("outsideId")} value={outside} onChange={setOutside} />
      </div>
      {tagged ? (
        <ul className="excerpts traces">
          <Capped items={tagged}>
            {(trace) => (
              <li key={trace.id}>
                <input
                  type="checkbox"
                  aria-label={t("move", { text: trace.text })}
                  checked={memories.includes(trace.id)}
                  onChange={(event) => setMemories(toggled(memories, trace.id, event.target.checked))}
                />
                <TraceText trace={trace} />
              </li>
            )}
          </Capped>
        </ul>
      ) : (
        <Pending error={error} />
      )}
    </FormDialog>
  );
}
