import { shell } from "../../api/bridge";
import { useIsOwner } from "../../api/connection";
import { change, useRpc } from "../../api/hooks";
import type { Signer } from "../../api/protocol";
import { common } from "../../i18n/common";
import { reveal } from "../../lib/text";
import { Button } from "../../parts/Button";
import { openDialog } from "../../parts/dialogs";
import { SavedField } from "../../parts/fields";
import { FormDialog } from "../../parts/FormDialog";
import { Card, Fact, Facts } from "../../parts/layout";
import { Pending } from "../../parts/Pending";
import { toast } from "../../parts/toasts";
import { Status } from "../../policy/Status";
import { t } from "./text";

export function ComputerCard({ computer }: { computer: Signer }) {
  const isOwner = useIsOwner();
  return (
    <Card title={t("computer")}>
      {isOwner && (
        <SavedField
          label={t("computerName")}
          hint={t("computerNameHint")}
          value={computer.name ?? ""}
          save={(name) => change("policy.update", { computer_name: name || null })}
        />
      )}
      <Facts>
        <Fact name={common("name")}>{!isOwner && computer.name && reveal(computer.name)}</Fact>
        <Fact name={t("fingerprint")}>
          <code>{computer.fingerprint}</code>
          <p className="hint">{t("fingerprintHint")}</p>
        </Fact>
      </Facts>
      {isOwner && (
        <div>
          <Button onClick={() => openDialog(<StatusDialog />)}>{t("report")}</Button>
        </div>
      )}
    </Card>
  );
}

async function saveReport() {
  const { file } = await change("policy.report", {});
  const path = file && (await shell.saveFile(file.name, file.content));
  if (!path) return "stay";
  toast(common("savedTo", { path }));
}

function StatusDialog() {
  const { data, error } = useRpc("policy.report", { dry_run: true });
  return (
    <FormDialog
      title={t("reportTitle")}
      size="wide"
      submitLabel={t("saveReport")}
      canSubmit={!!data}
      onSubmit={saveReport}
    >
      <p className="muted">{t("reportText")}</p>
      {data ? <Status status={data.status} /> : <Pending error={error} />}
    </FormDialog>
  );
}
