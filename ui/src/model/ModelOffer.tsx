import { useQuery } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { change } from "../api/hooks";
import { rpc } from "../api/rpc";
import { catalogue, languageInUse } from "../i18n/catalogue";
import { common } from "../i18n/common";
import { Badge } from "../parts/Badge";
import { Button } from "../parts/Button";
import { Progress } from "../parts/Progress";
import { ServiceMessage } from "../parts/ServiceMessage";

const t = catalogue("modelOffer", {
  download: ["Download ({{size}} MB)", "Herunterladen ({{size}} MB)"],
  downloading: ["Downloading", "Wird geladen"],
  on: ["Turned on", "Eingeschaltet"],
});

/** The model for each language of the window, with its download in megabytes. */
const MODELS = { en: { model: "english", size: 134 }, de: { model: "multilingual", size: 480 } } as const;

/** No event tells of a download's progress, so this asks while there is one. */
export function useModelStatus() {
  return useQuery({
    queryKey: ["model.status", {}],
    queryFn: () => rpc("model.status", {}),
    refetchInterval: ({ state: { data } }) => data?.state === "downloading" && 500,
  }).data;
}

/** One button for better search. Settings has the choices. */
export function ModelOffer() {
  const status = useModelStatus();
  const { model, size } = MODELS[languageInUse()];
  if (status?.state === "ready") return <Badge tone="good" text={t("on")} />;
  if (status?.state === "downloading") {
    return (
      <>
        <Progress label={t("downloading")} value={status.progress ?? 0} />
        <Button onClick={() => change("model.disable", {})}>{common("cancel")}</Button>
      </>
    );
  }
  return (
    <>
      <Button icon={Download} onClick={() => change("model.install", { model })}>
        {t("download", { size })}
      </Button>
      {status?.error && (
        <p className="field-error" role="alert">
          <ServiceMessage error={status.error} />
        </p>
      )}
    </>
  );
}
