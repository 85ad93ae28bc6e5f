import { useQuery } from "@tanstack/react-query";
import { useId, useState } from "react";
import { previousUnlessErased } from "../../../api/erasures";
import { hasKey } from "../../../api/errors";
import { change } from "../../../api/hooks";
import type { FirmRequest, FirmRule, Keep } from "../../../api/protocol";
import { rpc } from "../../../api/rpc";
import { deleteTranscripts } from "../../../files/erasure";
import { createStore, useStore } from "../../../lib/store";
import { useFirstSeen } from "../../../lib/useFirstSeen";
import { answerRequest } from "./answers";

/** Outside the hook, since a toast can undo a ruling after its request was left and selected again. */
const rulingsMade = createStore(0);

export type Findings = ReturnType<typeof useFindings>;

/** What an answer would send or erase, with the employee's choices. It answers only with what was on show. */
export function useFindings(request: FirmRequest) {
  const { id } = request;
  const [mask, setMask] = useState<string[]>([]);
  const [keep, setKeep] = useState<Keep[]>([]);
  const [transcripts, setTranscripts] = useState<string[]>([]);
  const [outdated, setOutdated] = useState<string>();
  const version = JSON.stringify([mask, keep, useStore(rulingsMade)]);
  // "static" keeps events from changing it under the eyes of the person who is checking it.
  const preview = useQuery({
    queryKey: ["firm-request", useId(), version],
    queryFn: () => rpc("firm.show", { id, mask, keep }),
    staleTime: "static",
    placeholderData: previousUnlessErased,
  });
  const found = preview.data;
  const [seen, see] = useFirstSeen(version, preview.isPlaceholderData ? undefined : found?.preview);

  async function rule(params: Omit<FirmRule, "id">) {
    await change("firm.rule", { id, ...params });
    // What was kept may no longer be among what is theirs, and the service would refuse it.
    setKeep((now) => now.filter((kept) => params.rulings?.every((ruling) => ruling.id !== kept.id)));
    rulingsMade.set(rulingsMade.get() + 1);
  }

  async function answer() {
    try {
      await answerRequest(request, { expect: seen, mask, keep }, () => deleteTranscripts(found?.erasure, transcripts));
    } catch (error) {
      if (!hasKey(error, "preview_outdated")) throw error;
      see((await preview.refetch()).data?.preview);
      setOutdated(version);
    }
  }

  return {
    found,
    error: preview.error,
    ready: !!seen && !preview.isFetching && !preview.isError,
    changed: outdated === version,
    mask,
    setMask,
    keep,
    setKeep,
    transcripts,
    setTranscripts,
    rule,
    answer,
  };
}
