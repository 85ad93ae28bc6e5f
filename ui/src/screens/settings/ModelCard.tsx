import { useQuery } from "@tanstack/react-query";
import { Download, FolderOpen } from "lucide-react";
import { useState } from "react";
import { shell } from "../../api/bridge";
import { change } from "../../api/hooks";
import type { ModelName } from "../../api/protocol";
import { rpc } from "../../api/rpc";
import { locale } from "../../i18n/catalogue";
import { common } from "../../i18n/common";
import { errorText } from "../../i18n/errors/errorText";
import { reveal } from "../../lib/text";
import { Button } from "../../parts/Button";
import { Choice } from "../../parts/fields";
import { Card } from "../../parts/layout";
import { Notice } from "../../parts/Notice";
import { Progress } from "../../parts/Progress";
import { ServiceMessage } from "../../parts/ServiceMessage";
import { t } from "./modelText";

const MODELS: ModelName[] = ["english", "multilingual"];

/** No event tells of a download's or the index's progress, so this asks while the card is on screen. */
function useModel() {
  return useQuery({
    queryKey: ["model.status", "with index"],
    async queryFn() {
      const status = await rpc("model.status", {});
      return { ...status, pending: status.state === "ready" ? (await rpc("index.status", {})).pending : 0 };
    },
    refetchInterval: ({ state: { data } }) => (data?.state === "downloading" || data?.pending ? 500 : 3000),
  });
}

async function installFromFolder() {
  const folder = await shell.pickFolder();
  if (folder) await change("model.install", { folder });
}

export function ModelCard() {
  const { data: status, error } = useModel();
  const [picked, setPicked] = useState<ModelName>();
  const usual = locale.get().startsWith("en") ? "english" : "multilingual";
  const chosen = picked ?? MODELS.find((model) => model === status?.model) ?? usual;
  const name = t.or(`model.${status?.model}`, reveal(status?.model ?? ""));
  const turnOff = (label: string) => <Button onClick={() => change("model.disable", {})}>{label}</Button>;
  return (
    <Card title={t("modelTitle")} text={t("modelText")}>
      {!status && error && <Notice tone="danger">{errorText(error)}</Notice>}
      {status?.state === "ready" && (
        <Notice tone="good" title={t("modelOn", { name })} action={turnOff(t("turnOff"))}>
          {status.pending > 0 ? t("pending", { count: status.pending }) : t("indexed")}
        </Notice>
      )}
      {status?.state === "failed" && (
        <Notice tone="danger" title={t("modelFailed")} action={turnOff(t("turnOff"))} alert>
          {status.error && <ServiceMessage error={status.error} />}
        </Notice>
      )}
      {status?.state === "downloading" && (
        <>
          <Progress label={t("installing", { name })} value={status.progress ?? 0} />
          <div>{turnOff(common("cancel"))}</div>
        </>
      )}
      {status && status.state !== "downloading" && (
        <>
          <fieldset aria-label={t("model")}>
            {MODELS.map((model) => (
              <Choice
                key={model}
                radio="model"
                label={t(`model.${model}.choice`)}
                checked={chosen === model}
                onChange={() => setPicked(model)}
              />
            ))}
          </fieldset>
          <div className="buttons">
            <Button
              icon={Download}
              disabled={status.state === "ready" && status.model === chosen}
              onClick={() => change("model.install", { model: chosen })}
            >
              {t("download")}
            </Button>
          </div>
          <p className="hint">{t("downloadHint")}</p>
          <details>
            <summary>{t("offline")}</summary>
            <div className="stack">
              <p className="hint">{t("technical.folder")}</p>
              <div>
                <Button icon={FolderOpen} onClick={installFromFolder}>
                  {t("fromFolder")}
                </Button>
              </div>
            </div>
          </details>
        </>
      )}
    </Card>
  );
}
