import { ShieldCheck } from "lucide-react";
import { useState } from "react";
import { t as activity } from "../../activity/text";
import type { StoreVerified } from "../../api/protocol";
import { rpc } from "../../api/rpc";
import { Button } from "../../parts/Button";
import { Card } from "../../parts/layout";
import { Notice } from "../../parts/Notice";
import { ServiceMessage } from "../../parts/ServiceMessage";
import { t } from "./custodyText";

const errorsOf = ({ errors, database }: StoreVerified, part: "database" | "index") =>
  part === "database" ? errors.slice(0, database.length) : errors.slice(database.length);

export function VerifyCard() {
  const [verdict, setVerdict] = useState<StoreVerified>();
  const [busy, setBusy] = useState(false);
  async function verify() {
    if (busy) return;
    setBusy(true);
    setVerdict(undefined);
    setVerdict(await rpc("store.verify", {}).finally(() => setBusy(false)));
  }
  return (
    <Card title={t("integrity")} text={t("integrityText")}>
      <div>
        <Button icon={ShieldCheck} aria-disabled={busy} onClick={verify}>
          {t(busy ? "verifying" : "verify")}
        </Button>
      </div>
      {verdict?.ok && (
        <Notice tone="good" alert>
          {t("sound")}
        </Notice>
      )}
      {(["database", "index"] as const).map(
        (part) =>
          !!verdict?.[part].length && (
            <Notice key={part} tone="danger" title={t(`damaged.${part}`)} alert>
              <ul>
                {errorsOf(verdict, part).map((problem, index) => (
                  <li key={index}>
                    <ServiceMessage error={problem} />
                  </li>
                ))}
              </ul>
            </Notice>
          ),
      )}
      {verdict && !verdict.audit.ok && (
        <Notice tone="danger" alert>
          {activity("broken", { entry: verdict.audit.broken_at })}
        </Notice>
      )}
    </Card>
  );
}
