import { useQuery } from "@tanstack/react-query";
import { useId, useState } from "react";
import { previousUnlessErased } from "../api/erasures";
import { hasKey } from "../api/errors";
import type { AccessReport } from "../api/protocol";
import { languageInUse } from "../i18n/catalogue";
import { useFirstSeen } from "../lib/useFirstSeen";
import { saveDocument, saveJson } from "../parts/saveFile";
import type { PageLanguage } from "./PageLanguageField";

type Make = (params: { mask: string[]; html: PageLanguage; dry_run?: true; expect?: string }) => Promise<AccessReport>;

export type ReportDraft = ReturnType<typeof useReportDraft>;

/** An access report that is saved only as it was previewed. `omissions` changes with what `make` leaves out. */
export function useReportDraft(make: Make, omissions: unknown) {
  const [language, setLanguage] = useState<PageLanguage>(languageInUse);
  const [mask, setMask] = useState<string[]>([]);
  const version = JSON.stringify([language, mask, omissions]);
  const [attempted, setAttempted] = useState<{ version: string; result: "saved" | "changed" }>();
  const result = attempted?.version === version ? attempted.result : undefined;
  // "static" keeps events from changing the report under the eyes of the person who is checking it.
  const { data, error, refetch, isPlaceholderData } = useQuery({
    queryKey: ["report", useId(), version],
    queryFn: () => make({ mask, html: language, dry_run: true }),
    staleTime: "static",
    placeholderData: previousUnlessErased,
  });
  const [seen, see] = useFirstSeen(version, isPlaceholderData ? undefined : data?.preview);
  const ready = !!data && !!seen;

  async function save(format: "html" | "json") {
    if (!ready) return;
    setAttempted(undefined);
    try {
      const { html = "", ...report } = await make({ mask, html: language, expect: seen });
      const path = await (format === "html"
        ? saveDocument("access-report", "html", html)
        : saveJson("access-report", report));
      if (path !== null) setAttempted({ version, result: "saved" });
    } catch (failure) {
      if (!hasKey(failure, "preview_outdated")) throw failure;
      see((await refetch()).data?.preview);
      setAttempted({ version, result: "changed" });
    }
  }

  return { report: data, error, language, setLanguage, mask, setMask, ready, result, save };
}
