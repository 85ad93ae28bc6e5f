import { useId, useState } from "react";
import { ActionButton } from "../../actions/ActionButton";
import { change } from "../../api/hooks";
import type { Keystore } from "../../api/protocol";
import { common } from "../../i18n/common";
import { Button } from "../../parts/Button";
import { openDialog } from "../../parts/dialogs";
import { Choice, TextField } from "../../parts/fields";
import { FormDialog } from "../../parts/FormDialog";
import { Notice } from "../../parts/Notice";
import { toast } from "../../parts/toasts";
import { t } from "./custodyText";
import { useNewPassphrase } from "./useNewPassphrase";

const KEYSTORES: Keystore[] = ["keyring", "file", "passphrase"];

export const lock = () => change("service.lock", {});

export function KeyControls({ keystore, showKey }: { keystore: Keystore; showKey: () => Promise<unknown> }) {
  return (
    <div className="buttons">
      <Button onClick={() => openDialog(<MoveDialog current={keystore} />)}>{t("move")}</Button>
      <Button onClick={() => openDialog(<RotateDialog keystore={keystore} showKey={showKey} />)}>{t("rotate")}</Button>
      {keystore === "passphrase" && <ActionButton action="app.lock" run={lock} />}
    </div>
  );
}

function MoveDialog({ current }: { current: Keystore }) {
  const group = useId();
  const [keystore, setKeystore] = useState(current);
  const { passphrase, fields } = useNewPassphrase();
  const asks = keystore === "passphrase";

  async function move() {
    await change("key.move", { keystore, passphrase: asks ? passphrase : undefined });
    toast(t("moved"));
  }

  return (
    <FormDialog title={t("moveTitle")} canSubmit={asks ? !!passphrase : keystore !== current} onSubmit={move}>
      <div role="radiogroup" aria-label={t("moveTitle")}>
        {KEYSTORES.map((place) => (
          <Choice
            key={place}
            radio={group}
            label={t(`place.${place}`)}
            checked={keystore === place}
            onChange={() => setKeystore(place)}
          />
        ))}
      </div>
      <Notice tone={keystore === "keyring" ? "neutral" : "attention"}>{t(`place.${keystore}.text`)}</Notice>
      {asks && fields}
    </FormDialog>
  );
}

function RotateDialog({ keystore, showKey }: { keystore: Keystore; showKey: () => Promise<unknown> }) {
  const [passphrase, setPassphrase] = useState("");
  const asks = keystore === "passphrase";

  async function rotate() {
    await change("key.rotate", { passphrase: asks ? passphrase : undefined });
    await showKey();
  }

  return (
    <FormDialog
      title={t("rotateTitle")}
      submitLabel={t("rotateConfirm")}
      canSubmit={!asks || passphrase !== ""}
      onSubmit={rotate}
    >
      <p>{t("rotateText")}</p>
      <Notice tone="attention">{t("rotateWarning")}</Notice>
      {asks && <TextField type="password" label={common("passphrase")} value={passphrase} onChange={setPassphrase} />}
    </FormDialog>
  );
}
