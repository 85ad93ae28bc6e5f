import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useId, useState } from "react";
import { previousUnlessErased } from "../api/erasures";
import { hasKey } from "../api/errors";
import type { Erased, Mention } from "../api/protocol";
import { deleteTranscripts, ErasedLines, FileTicks, TranscriptTicks } from "../files/erasure";
import { common } from "../i18n/common";
import { useFirstSeen } from "../lib/useFirstSeen";
import { tellOfFiles } from "../memory/sourceFiles";
import { StillThere } from "../products/StillThere";
import { SwitchField } from "./fields";
import { FormDialog } from "./FormDialog";
import { Notice } from "./Notice";
import { Pending } from "./Pending";
import { SafeText } from "./SafeText";
import { attempt, toast } from "./toasts";

type Step = ({ dry_run: true } | { expect: string | undefined }) & { with_replaced?: true; files?: string[] };
export type Erase = (step: Step) => Promise<Erased>;

interface Props {
  title: string;
  /** Called first as a dry run, and then with that run's `preview`. */
  erase: Erase;
  /** For an erasure that does more than remove memories, and so makes sense with none. */
  confirmLabel?: string;
  onErased?: () => unknown;
  /** The children list what was selected, so the preview does not repeat it. */
  selectedShown?: boolean;
  /** Managed files keep their lines unless they are ticked, and the steps name those that are. */
  choosesFiles?: boolean;
  /** Nobody means the product that the memories were pasted from to forget them, or it has been told. */
  onlyHere?: boolean;
  children?: ReactNode;
}

/** Shows what an erasure would remove, and erases exactly that. */
export function EraseDialog(props: Props) {
  const { title, erase, confirmLabel, onErased, selectedShown, choosesFiles, onlyHere, children } = props;
  const [withReplaced, setWithReplaced] = useState(false);
  const [files, setFiles] = useState<string[]>([]);
  const [transcripts, setTranscripts] = useState<string[]>([]);
  const reach = { ...(withReplaced && { with_replaced: true as const }), ...(files.length > 0 && { files }) };
  // "static" keeps events from changing the list under the eyes of the person who is confirming it.
  const preview = useQuery({
    queryKey: ["erase-preview", useId(), reach],
    queryFn: () => erase({ ...reach, dry_run: true }),
    staleTime: "static",
    placeholderData: previousUnlessErased,
  });
  const [changed, setChanged] = useState(false);
  const plan = preview.data;
  const [seen, see] = useFirstSeen(String(withReplaced), preview.isPlaceholderData ? undefined : plan?.preview);
  const replaced = plan?.details?.replaced_count ?? 0;

  async function confirm() {
    let done: Erased;
    try {
      done = await erase({ ...reach, expect: seen });
    } catch (error) {
      if (!hasKey(error, "preview_outdated")) throw error;
      see((await preview.refetch()).data?.preview);
      setChanged(true);
      return "stay";
    }
    if (done.erased > 0) toast(common("erase.done", { count: done.erased }));
    else if (done.sessions) toast(common("erase.doneSessions", { count: done.sessions }));
    await deleteTranscripts(plan, transcripts);
    await attempt(() => onErased?.());
    tellOfFiles(done.files?.filter((file) => !plan?.file_changes?.some(({ path }) => path === file)));
  }

  return (
    <FormDialog
      title={title}
      destroys
      submitLabel={confirmLabel ?? labelFor(plan)}
      canSubmit={!!plan && !preview.isPlaceholderData && (plan.erased > 0 || reachesOthers(plan) || !!confirmLabel)}
      onSubmit={confirm}
    >
      {changed && (
        <Notice tone="attention" alert>
          {common("erase.changed")}
        </Notice>
      )}
      {children}
      {replaced > 0 && (
        <SwitchField
          label={common("erase.replaced", { count: replaced })}
          value={withReplaced}
          onChange={setWithReplaced}
        />
      )}
      {plan && !preview.error ? (
        <>
          <ErasedMemories plan={plan} selectedShown={selectedShown} />
          <ErasedOthers plan={plan} />
          {!onlyHere && <StillThere ids={plan.ids} />}
          {choosesFiles && <FileTicks plan={plan} ticked={files} onChange={setFiles} />}
          <ErasedLines plan={plan} />
          <TranscriptTicks plan={plan} ticked={transcripts} onChange={setTranscripts} />
        </>
      ) : (
        <Pending error={preview.error} />
      )}
    </FormDialog>
  );
}

/** It does something besides erasing stored memories. */
const reachesOthers = ({ sessions, in_backups, kept, projects }: Erased) =>
  [sessions, in_backups, kept, projects?.length].some(Boolean);

function labelFor(plan: Erased | undefined): string {
  if (!plan) return common("erase.goAhead");
  if (plan.erased > 0 || !reachesOthers(plan)) return common("erase.confirm", { count: plan.erased });
  return plan.sessions ? common("erase.confirmSessions", { count: plan.sessions }) : common("erase.goAhead");
}

function ErasedOthers({ plan: { sessions = 0, in_backups = 0, kept = 0, projects = [] } }: { plan: Erased }) {
  const losses = [
    sessions > 0 && common("erase.sessions", { count: sessions }),
    in_backups > 0 && common("erase.inBackups", { count: in_backups }),
    projects.length > 0 && common("erase.projects", { count: projects.length, names: projects.join(", ") }),
  ].filter((loss) => loss !== false);
  return (
    <>
      {losses.map((loss) => (
        <p key={loss}>
          <strong>{loss}</strong>
        </p>
      ))}
      {kept > 0 && <p>{common("erase.kept", { count: kept })}</p>}
    </>
  );
}

function ErasedMemories({ plan: { erased, details }, selectedShown }: { plan: Erased; selectedShown?: boolean }) {
  if (erased === 0) return <p className="muted">{common("erase.nothing")}</p>;
  return (
    <>
      <p>
        <strong>{common("erase.summary", { count: erased })}</strong>
      </p>
      {details && (
        <>
          {!selectedShown && <Excerpts mentions={details.selected} total={erased - details.derived_count} />}
          {details.derived_count > 0 && (
            <>
              <h3>{common("erase.derived")}</h3>
              <Excerpts mentions={details.derived} total={details.derived_count} />
            </>
          )}
          <p className="muted">
            {common("erase.traces", { revisions: details.revisions, reviews: details.review_items })}
          </p>
        </>
      )}
    </>
  );
}

const EXCERPTS = 6;

export function Excerpts({ mentions, total }: { mentions: Pick<Mention, "id" | "text">[]; total: number }) {
  // “and 1 more” would take the room of the line that it stands for.
  const shown = mentions.slice(0, total === EXCERPTS + 1 ? total : EXCERPTS);
  return (
    <ul className="excerpts">
      {shown.map(({ id, text }) => (
        <li key={id} className="truncate">
          <SafeText text={text} oneLine />
        </li>
      ))}
      {total > shown.length && <li className="muted">{common("andMore", { count: total - shown.length })}</li>}
    </ul>
  );
}
