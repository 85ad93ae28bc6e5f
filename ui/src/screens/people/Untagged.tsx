import { Tag, UserCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ActionButton } from "../../actions/ActionButton";
import { useIsOwner } from "../../api/connection";
import { useProjects, useRpc } from "../../api/hooks";
import type { Mention, Mentions } from "../../api/protocol";
import { common } from "../../i18n/common";
import { formatNumber } from "../../i18n/format";
import { MemoryText } from "../../memory/Origin";
import { words } from "../../memory/text";
import { navigate } from "../../navigation/route";
import { Button } from "../../parts/Button";
import { Capped } from "../../parts/Capped";
import { openDialog } from "../../parts/dialogs";
import { EmptyState, LoadFailed } from "../../parts/EmptyState";
import { Excerpts } from "../../parts/EraseDialog";
import { FormDialog } from "../../parts/FormDialog";
import { DetailPane, MainPane } from "../../parts/layout";
import { Row, RowList } from "../../parts/RowList";
import { SafeText } from "../../parts/SafeText";
import { useSelection } from "../../parts/useSelection";
import { tagMemories } from "../../privacy/PersonDialogs";
import { PersonPicker, type Picked } from "../../privacy/PersonPicker";
import { projectNameIn } from "../../project/names";
import { t } from "./text";

/** Memories that seem to be about somebody but are tagged with nobody. */
export function Untagged({ head }: { head: ReactNode }) {
  const isOwner = useIsOwner();
  const projects = useProjects();
  const { data, error } = useRpc("person.untagged", {});
  const items = data?.items ?? [];
  const rows = { key: "untagged", total: items.length, offset: 0, items, loading: !data };
  const selection = useSelection(rows);
  const chosen = items.filter(({ id }) => selection.includes(id));
  const { item, bulk } = selection;
  return (
    <>
      <MainPane>
        <div className="pane-top">
          {head}
          {data && data.total > items.length && (
            <p className="hint">{t("firstOf", { shown: items.length, total: data.total })}</p>
          )}
          {isOwner && data && data.names.length > 0 && <Suggestions {...data} />}
        </div>
        {!data && error && <LoadFailed error={error} />}
        {data && items.length === 0 && (
          <EmptyState icon={UserCheck} title={t("allTaggedTitle")} text={t("allTaggedText")} />
        )}
        {items.length > 0 && (
          <RowList label={t("untagged")} rows={rows} selection={selection} multiple>
            {({ text, project }) => (
              <Row
                title={<SafeText text={text} oneLine />}
                badge={{ text: words("noPerson"), tone: "attention" }}
                facts={projectNameIn(projects, project) ?? ""}
              />
            )}
          </RowList>
        )}
      </MainPane>
      {item && (
        <DetailPane>
          {bulk > 0 ? (
            <h2 className="detail-text">{common("selected", { count: bulk })}</h2>
          ) : (
            <MemoryText text={item.text} />
          )}
          <div className="buttons">
            <ActionButton action="person.tag" tone="primary" run={() => openDialog(<TagDialog memories={chosen} />)} />
            {bulk === 0 && (
              <Button onClick={() => navigate({ screen: "memories", project: item.project, memory: item.id })}>
                {t("openMemory")}
              </Button>
            )}
          </div>
          <p className="hint">{t("untaggedText")}</p>
        </DetailPane>
      )}
    </>
  );
}

/** The names in those memories. One tags all that have it. */
function Suggestions({ names, items }: Mentions) {
  return (
    <ul className="chips" aria-label={t("names")}>
      <Capped items={names} first={12}>
        {({ name, memories }) => (
          <li key={name}>
            <button
              type="button"
              className="chip"
              title={t("tagAll", { name })}
              onClick={() =>
                openDialog(<TagDialog name={name} memories={items.filter(({ id }) => memories.includes(id))} />)
              }
            >
              <Tag />
              <span className="truncate">
                <SafeText text={name} oneLine />
              </span>{" "}
              <span className="count">{formatNumber(memories.length)}</span>
            </button>
          </li>
        )}
      </Capped>
    </ul>
  );
}

function TagDialog({ memories, name }: { memories: Mention[]; name?: string }) {
  const [picked, setPicked] = useState<Picked | null>();
  // A suggested name is ready to be tagged, unless a record fits it: namesakes are different people.
  const records = useRpc("person.list", name ? { query: name, limit: 1 } : undefined).data;
  const suggested = records?.total === 0 ? { id: "", name } : undefined;
  const person = picked === undefined ? suggested : (picked ?? undefined);
  return (
    <FormDialog
      title={t("tagTitle")}
      submitLabel={t("tag")}
      canSubmit={!!person}
      onSubmit={async () => person && tagMemories(person, memories)}
    >
      <Excerpts mentions={memories} total={memories.length} />
      <PersonPicker
        label={t("person")}
        anyName
        start={name}
        value={person}
        onChange={(next) => setPicked(next ?? null)}
      />
    </FormDialog>
  );
}
