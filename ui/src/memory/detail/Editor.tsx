import { useRef, useState } from "react";
import { fieldOf, hasKey } from "../../api/errors";
import { change, useProjects } from "../../api/hooks";
import type { Memory, Written } from "../../api/protocol";
import { rpc } from "../../api/rpc";
import { undoOf } from "../../api/undo";
import { isInFile } from "../../files/InFile";
import { common } from "../../i18n/common";
import { sameJson } from "../../lib/collections";
import { dayFromToday } from "../../lib/days";
import { categoryName, storedCategory } from "../categories";
import { kindOptions } from "../describe";
import { GatedText, type Refusal } from "../Reasons";
import { words } from "../text";
import { navigate } from "../../navigation/route";
import { DayField, ListField, SelectField, TextField } from "../../parts/fields";
import { FormDialog } from "../../parts/FormDialog";
import { Notice } from "../../parts/Notice";
import { TextDiff } from "../../parts/SafeText";
import { toast } from "../../parts/toasts";
import { projectOptions } from "../../project/names";
import { correctionOf, type Draft, draftOf, takenOver, valuesByField, writeOf } from "./draft";
import { t } from "./text";

/** The service's names for the fields under "People, tags and more". */
const FOLDED = /^(subjects|tags|source|purpose|key|expires_at)/;

/** What became of a text that was already stored, and of what was typed beside it. */
function repeatText(draft: Draft, existing: Memory): string {
  const { taken, left } = takenOver(draft, existing);
  const names = (fields: string[]) =>
    fields.map((field) => (field === "lastDay" ? t("lastDay") : words.word("field", field))).join(", ");
  const sentences = [
    t("duplicate"),
    taken.length > 0 && t("duplicateTaken", { fields: names(taken) }),
    left.length > 0 && t("duplicateLeft", { fields: names(left) }),
    existing.confirmed && existing.author !== "owner" && t("duplicateConfirmed"),
    existing.withheld && !isInFile(existing) && t("duplicateWithheld"),
  ];
  return sentences.filter(Boolean).join(" ");
}

/** Corrects `memory`, or else adds one to `project`, or to a project that it asks for. */
export function Editor({ memory, project }: { memory?: Memory; project?: string }) {
  const projects = useProjects();
  const [chosenProject, setChosenProject] = useState<string>();
  const target = project ?? chosenProject ?? projects[0]?.id;
  const [draft, setDraft] = useState(() => draftOf(memory));
  const [refusal, setRefusal] = useState<Refusal>();
  /** The revision that someone else made meanwhile, once it has been shown. */
  const [theirs, setTheirs] = useState<Memory>();
  const dirty = !sameJson(draft, draftOf(memory));
  const bind = <F extends keyof Draft>(field: F) => ({
    value: draft[field],
    onChange: (value: Draft[F]) => setDraft((now) => ({ ...now, [field]: value })),
  });

  const fold = useRef<HTMLDetailsElement>(null);
  const unfold = () => fold.current?.setAttribute("open", "");

  function settle({ outcome, reasons }: Written) {
    setRefusal(outcome === "refused" ? { reasons, values: valuesByField(draft) } : undefined);
    if (outcome === "held") toast(t("held"));
    if (outcome !== "refused") return undefined;
    if (reasons.some(({ field }) => FOLDED.test(field ?? ""))) unfold();
    return "stay";
  }

  async function add() {
    const written = await change("memory.write", { project: target, ...writeOf(draft) });
    const { outcome, id } = written;
    if (id && (outcome === "stored" || outcome === "duplicate")) {
      toast(outcome === "stored" ? t("added") : repeatText(draft, await rpc("memory.get", { id })));
      navigate({ screen: "memories", project, memory: id });
    }
    return settle(written);
  }

  async function save() {
    try {
      return await (memory ? correct(memory) : add());
    } catch (error) {
      if (FOLDED.test(fieldOf(error) ?? "")) unfold();
      throw error;
    }
  }

  async function correct(opened: Memory) {
    const correction = correctionOf(draft, opened);
    if (Object.keys(correction).length === 0) return;
    const { id, revision } = theirs ?? opened;
    try {
      const written = await change("memory.correct", { id, revision, ...correction });
      if (written.outcome === "duplicate" && written.id !== id) throw new Error(t("twin"));
      if (written.outcome === "stored") toast(t("corrected"), undoOf(written));
      return settle(written);
    } catch (error) {
      const current = hasKey(error, "revision_outdated") && (await rpc("memory.get", { id }));
      if (!current || current.revision === revision) throw error;
      setTheirs(current);
      return "stay";
    }
  }

  return (
    <FormDialog
      title={t(memory ? "correctTitle" : "addTitle")}
      size="wide"
      multiline
      dirty={dirty}
      canSubmit={draft.text.trim() !== ""}
      onSubmit={save}
    >
      <GatedText
        label={t("textLabel")}
        text={draft.text}
        onChange={bind("text").onChange}
        refusal={refusal}
        onRefusal={setRefusal}
      />
      {memory && theirs && (
        <Notice tone="attention" title={t("conflictTitle")} alert>
          <p>{t("conflictText")}</p>
          <TextDiff before={memory.text} after={theirs.text} />
        </Notice>
      )}
      <div className="columns">
        {!memory && !project && (
          <SelectField
            label={common("project")}
            options={projectOptions(projects)}
            value={target ?? ""}
            onChange={setChosenProject}
          />
        )}
        <SelectField label={words("field.kind")} options={kindOptions()} {...bind("kind")} />
        <TextField
          label={words("field.category")}
          {...bind("category")}
          value={categoryName(draft.category)}
          onChange={(name) => bind("category").onChange(storedCategory(name))}
        />
      </div>
      <details ref={fold}>
        <summary>{t("moreFields")}</summary>
        <div className="columns">
          <ListField label={words("field.subjects")} hint={t("peopleHint")} {...bind("people")} />
          <ListField label={words("field.tags")} {...bind("tags")} />
          <TextField label={words("field.reference")} {...bind("reference")} />
          <TextField label={words("field.purpose")} {...bind("purpose")} />
          <TextField label={words("field.key")} hint={t("keyHint")} {...bind("key")} />
          {!memory && (
            <DayField
              label={t("lastDay")}
              hint={t(draft.lastDay ? "lastDayHint" : "expiryHint")}
              min={dayFromToday(0)}
              {...bind("lastDay")}
            />
          )}
        </div>
      </details>
    </FormDialog>
  );
}
