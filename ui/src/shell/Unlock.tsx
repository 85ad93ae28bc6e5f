import { useState } from "react";
import { shell } from "../api/bridge";
import { hasKey } from "../api/errors";
import { common } from "../i18n/common";
import { Button } from "../parts/Button";
import { openDialog } from "../parts/dialogs";
import { TextField } from "../parts/fields";
import { FormDialog } from "../parts/FormDialog";
import { t } from "./text";

export function UnlockButtons({ passphrase }: { passphrase: boolean | undefined }) {
  return (
    <>
      {passphrase && (
        <Button tone="primary" autoFocus onClick={() => openDialog(<PassphraseDialog />)}>
          {t("enterPassphrase")}
        </Button>
      )}
      <Button tone={passphrase ? undefined : "primary"} onClick={() => openDialog(<RecoverDialog />)}>
        {t("enterKey")}
      </Button>
    </>
  );
}

function sayIfWrongKey(error: unknown) {
  throw hasKey(error, "recovery_key_wrong", "wrong_key") ? new Error(t("wrongKey")) : error;
}

function PassphraseDialog() {
  const [passphrase, setPassphrase] = useState("");
  return (
    <FormDialog
      title={t("enterPassphrase")}
      submitLabel={t("unlock")}
      offline
      canSubmit={passphrase !== ""}
      onSubmit={() => shell.unlock(passphrase)}
    >
      <TextField type="password" label={common("passphrase")} value={passphrase} onChange={setPassphrase} />
    </FormDialog>
  );
}

function RecoverDialog() {
  const [typed, setTyped] = useState("");
  const key = typed.replace(/[\s-]/g, "").toLowerCase();
  return (
    <FormDialog
      title={t("enterKey")}
      size="wide"
      submitLabel={t("unlock")}
      offline
      canSubmit={/^[0-9a-f]{64}$/.test(key)}
      onSubmit={() => shell.recover(key).catch(sayIfWrongKey)}
    >
      <TextField label={t("recoveryKey")} hint={t("keyHint")} value={typed} onChange={setTyped} />
    </FormDialog>
  );
}
