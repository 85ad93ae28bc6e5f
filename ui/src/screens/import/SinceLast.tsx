import { CloudOff } from "lucide-react";
import { useState } from "react";
import { GuardedButton } from "../../actions/GuardedButton";
import { actionName } from "../../actions/table";
import { change } from "../../api/hooks";
import type { Elsewhere, Product, Rewording, SinceLastPaste } from "../../api/protocol";
import { undoOf } from "../../api/undo";
import { dotted } from "../../i18n/format";
import { Capped } from "../../parts/Capped";
import { Notice } from "../../parts/Notice";
import { SafeText, TextDiff } from "../../parts/SafeText";
import { forgetMessage, Message } from "../../products/Message";
import { productName } from "../../products/names";
import { t } from "./text";

interface Props {
  product: Product;
  since: SinceLastPaste;
  elsewhere: Elsewhere | undefined;
}

/** The service's message says what is right, but cannot name what was erased. */
function messageFor(unheeded: string[], elsewhere: Elsewhere | undefined): string {
  const named = elsewhere ? [...elsewhere.to_forget, ...elsewhere.to_correct.map(({ before }) => before)] : [];
  const unnamed = unheeded.filter((line) => !named.some(({ text }) => text === line));
  return forgetMessage(unnamed, elsewhere?.message);
}

/** A product's list against the one that it gave before. */
export function SinceLast({ product, since, elsewhere }: Props) {
  const { unheeded, changed, gone } = since;
  const name = productName(product);
  return (
    <>
      <p>
        <strong>{t("since.title")}</strong>{" "}
        {dotted(t("since.new", { count: since.new }), t("since.unchanged", { count: since.unchanged }))}
      </p>
      {unheeded.length > 0 && (
        <Notice tone="attention" icon={CloudOff} title={t("since.unheeded", { name, count: unheeded.length })}>
          <Message product={product} text={messageFor(unheeded, elsewhere)} />
        </Notice>
      )}
      {changed.length > 0 && (
        <>
          <h3>{t("since.changed", { name })}</h3>
          <ul className="excerpts">
            <Capped items={changed}>{(rewording) => <Changed key={rewording.before.id} {...rewording} />}</Capped>
          </ul>
        </>
      )}
      {gone.length > 0 && (
        <>
          <h3>{t("since.gone", { name })}</h3>
          <ul className="excerpts">
            <Capped items={gone} first={6}>
              {({ id, text }) => (
                <li key={id} className="input-row">
                  <span className="grow">
                    <SafeText text={text} />
                  </span>
                  <Drop id={id} label={t("since.dropHere")} />
                </li>
              )}
            </Capped>
          </ul>
        </>
      )}
    </>
  );
}

function Changed({ before, now }: Rewording) {
  return (
    <li className="input-row">
      <span className="grow">
        <TextDiff before={before.text} after={now} />
      </span>
      <Drop id={before.id} label={t("since.dropOlder")} />
    </li>
  );
}

/** It has its own undo, because a toast's cannot be reached while a dialog is open. */
function Drop({ id, label }: { id: string; label: string }) {
  const [dropped, setDropped] = useState<{ undo?: () => Promise<void> }>();
  async function toggle() {
    if (!dropped) return setDropped({ undo: undoOf(await change("about.settle", { wrong: [id] })) });
    await dropped.undo?.();
    setDropped(undefined);
  }
  return (
    <>
      <span className="hint" role="status">
        {dropped && t("since.dropped")}
      </span>
      {(!dropped || dropped.undo) && (
        <GuardedButton run={toggle}>{dropped ? actionName("app.undo") : label}</GuardedButton>
      )}
    </>
  );
}
