import "../../privacy/privacy.css";
import { Ban, TextSearch, Users } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ActionButton, Keys } from "../../actions/ActionButton";
import { ActionMenu } from "../../actions/ActionMenu";
import { useErasedSinceMount } from "../../api/erasures";
import { useRpc } from "../../api/hooks";
import type { PersonRecord } from "../../api/protocol";
import { common } from "../../i18n/common";
import { dotted } from "../../i18n/format";
import { BATCH } from "../../lib/collections";
import { reveal } from "../../lib/text";
import { useDebounced } from "../../lib/useDebounced";
import { personName } from "../../memory/describe";
import type { ScreenProps } from "../../navigation/route";
import { ToggleChip } from "../../parts/chips";
import { openDialog } from "../../parts/dialogs";
import { EmptyState, LoadFailed } from "../../parts/EmptyState";
import { DetailPane, Fact, Facts, MainPane } from "../../parts/layout";
import { Row, RowList } from "../../parts/RowList";
import { SearchField } from "../../parts/SearchField";
import { useAwaited } from "../../parts/useAwaited";
import { useSelection } from "../../parts/useSelection";
import { Dossier } from "../../privacy/Dossier";
import { toldApart } from "../../privacy/namesakes";
import { MergeDialog, PersonDialog, SplitDialog } from "../../privacy/PersonDialogs";
import { hasName } from "../../privacy/PersonPicker";
import { t as personWords } from "../../privacy/personText";
import { RequestDialog } from "../../privacy/RequestDialog";
import { refOf } from "../../privacy/traces";
import { t } from "./text";
import { Untagged } from "./Untagged";

export function PeopleScreen({ route }: ScreenProps) {
  const [untagged, setUntagged] = useState(false);
  const head = (
    <div className="toolbar">
      <div className="chips">
        <ToggleChip label={personWords("title")} on={!untagged} onClick={() => setUntagged(false)} />
        <ToggleChip
          label={t("untagged")}
          count={useRpc("person.untagged", {}).data?.total}
          on={untagged}
          onClick={() => setUntagged(true)}
        />
      </div>
      <ActionButton action="person.add" run={() => openDialog(<PersonDialog />)} />
    </div>
  );
  return (
    <div className="desk">{untagged ? <Untagged head={head} /> : <People head={head} first={route.person} />}</div>
  );
}

/** The list needs an id for the row that stands for a name without a record. */
const TYPED = "typed";

function People({ head, first }: { head: ReactNode; first: PersonRecord | undefined }) {
  const [typed, setTyped] = useState("");
  const query = useDebounced(typed.trim(), 200);
  const list = useRpc("person.list", { query: query || undefined, limit: BATCH }, { keepPrevious: true });
  const { data, error, isPlaceholderData } = list;
  const items = [...(data?.items ?? [])];
  // Somebody who was just saved may lie beyond the rows that are listed.
  const beyond = data && data.total > items.length;
  const erasedSince = useErasedSinceMount();
  if (first && !erasedSince && beyond && !query && items.every(({ id }) => id !== first.id)) items.unshift(first);
  if (query.length > 1 && data && !isPlaceholderData && !hasName(items, query))
    items.push({ id: TYPED, name: query, aliases: [], restricted: false, memories: 0 });
  const awaited = useAwaited(first?.id, items) && !query && !erasedSince;
  const rows = { key: query, total: items.length, offset: 0, items, loading: !data || isPlaceholderData || awaited };
  const selection = useSelection(rows, first?.id);
  const { item } = selection;
  return (
    <>
      <MainPane>
        <div className="pane-top">
          {head}
          <div className="input-row">
            <SearchField
              action="person.search"
              placeholder={personWords("search")}
              maxLength={200}
              value={typed}
              onChange={setTyped}
            >
              <Keys chord="/" />
            </SearchField>
          </div>
          {beyond && <p className="hint">{t("firstOf", { shown: data.items.length, total: data.total })}</p>}
        </div>
        {!data && error && <LoadFailed error={error} />}
        {data && items.length === 0 && !typed && (
          <EmptyState icon={Users} title={t("emptyTitle")} text={t("emptyText")} />
        )}
        {items.length > 0 && (
          <RowList label={personWords("title")} rows={rows} selection={selection}>
            {(person) => <PersonRow person={person} />}
          </RowList>
        )}
      </MainPane>
      {(item || typed) && (
        <DetailPane key={item?.id === TYPED ? query : item?.id}>
          {item && <PersonDetail person={item.id === TYPED ? { ...item, id: "" } : item} />}
        </DetailPane>
      )}
    </>
  );
}

function PersonRow({ person }: { person: PersonRecord }) {
  const title = <bdi>{personName(person)}</bdi>;
  if (person.id === TYPED)
    return <Row title={title} badge={{ text: t("searchTexts"), icon: TextSearch }} facts={t("noRecord")} />;
  return (
    <Row
      title={title}
      badge={{ text: common("memories", { count: person.memories }) }}
      facts={reveal(dotted(person.external_id, person.told_apart_by, ...person.aliases))}
      end={person.restricted ? { text: t("restricted"), tone: "attention", icon: Ban } : undefined}
    />
  );
}

function PersonDetail({ person }: { person: PersonRecord }) {
  const known = person.id !== "";
  return (
    <>
      <div className="input-row">
        <h2 className="detail-text grow">
          <bdi>{personName(person)}</bdi>
        </h2>
        <ActionButton action="person.edit" run={() => openDialog(<PersonDialog person={person} />)}>
          {known ? undefined : t("createRecord")}
        </ActionButton>
        <ActionMenu
          items={{
            "person.request": () => openDialog(<RequestDialog person={person} />),
            "person.merge": known && (() => openDialog(<MergeDialog person={person} />)),
            "person.split": person.memories > 0 && (() => openDialog(<SplitDialog person={person} />)),
          }}
        />
      </div>
      {person.told_apart_by && <p className="muted">{toldApart(person)}</p>}
      {!known && <p className="muted">{t("noRecordText")}</p>}
      {(person.aliases.length > 0 || person.external_id) && (
        <Facts>
          <Fact name={personWords("aliases")}>{reveal(person.aliases.join(", "))}</Fact>
          <Fact name={personWords("outsideId")}>{person.external_id && reveal(person.external_id)}</Fact>
        </Facts>
      )}
      <Dossier subject={refOf(person)} />
    </>
  );
}
