import { useState } from "react";
import { shell } from "../api/bridge";
import { whenConnected } from "../api/connection";
import { hasKey } from "../api/errors";
import { change } from "../api/hooks";
import { common } from "../i18n/common";
import { errorText } from "../i18n/errors/errorText";
import { Button } from "../parts/Button";
import { openDialog } from "../parts/dialogs";
import { TextField } from "../parts/fields";
import { FormDialog } from "../parts/FormDialog";
import { toast, toastFailure } from "../parts/toasts";
import { useNewPassphrase } from "../screens/settings/useNewPassphrase";
import { t } from "./text";

export function UnlockButtons({ passphrase }: { passphrase: boolean | undefined }) {
  return (
    <>
      {passphrase && (
        <Button tone="primary" autoFocus onClick={() => openDialog(<PassphraseDialog />)}>
          {t("enterPassphrase")}
        </Button>
      )}
      <Button
        tone={passphrase ? undefined : "primary"}
        onClick={() => openDialog(<RecoverDialog hadPassphrase={!!passphrase} />)}
      >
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

/** In milliseconds: how long the service may take to open the store after a recovery. */
const OPENING = 30_000;

/** A recovery puts the key in the keyring or a file, where no passphrase protects it. */
async function protectAgain(passphrase: string) {
  await whenConnected(OPENING);
  try {
    await change("key.move", { keystore: "passphrase", passphrase });
    toast(t("newPassphraseSet"));
  } catch (error) {
    toastFailure(new Error(`${t("noPassphraseNow")} ${errorText(error)}`));
  }
}

function RecoverDialog({ hadPassphrase }: { hadPassphrase: boolean }) {
  const [typed, setTyped] = useState("");
  const key = typed.replace(/[\s-]/g, "").toLowerCase();
  const { passphrase, fields } = useNewPassphrase();

  async function recover() {
    await shell.recover(key).catch(sayIfWrongKey);
    if (passphrase) await protectAgain(passphrase);
  }

  return (
    <FormDialog
      title={t("enterKey")}
      size="wide"
      submitLabel={t("unlock")}
      offline
      canSubmit={/^[0-9a-f]{64}$/.test(key) && (!hadPassphrase || !!passphrase)}
      onSubmit={recover}
    >
      <TextField label={t("recoveryKey")} hint={t("keyHint")} value={typed} onChange={setTyped} />
      {hadPassphrase && (
        <>
          <p>{t("choosePassphrase")}</p>
          {fields}
        </>
      )}
    </FormDialog>
  );
}
