import { useState } from "react";
import { TextField } from "../../parts/fields";
import { t } from "./custodyText";

const SHORTEST = 8;

/** The fields in which a passphrase is chosen, and the passphrase once it is long enough and typed twice. */
export function useNewPassphrase() {
  const [typed, setTyped] = useState("");
  const [again, setAgain] = useState("");
  const differs = again !== "" && !typed.startsWith(again);
  return {
    passphrase: [...typed].length >= SHORTEST && typed === again ? typed : undefined,
    fields: (
      <>
        <TextField
          type="password"
          label={t("newPassphrase")}
          hint={t("shortest", { count: SHORTEST })}
          value={typed}
          onChange={setTyped}
        />
        <TextField
          type="password"
          label={t("again")}
          error={differs ? t("differs") : undefined}
          value={again}
          onChange={setAgain}
        />
      </>
    ),
  };
}
