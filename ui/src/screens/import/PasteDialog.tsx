import { useState } from "react";
import { useStore } from "../../lib/store";
import { Choice, Field } from "../../parts/fields";
import { FormDialog } from "../../parts/FormDialog";
import { productName, PRODUCTS } from "../../products/names";
import { pasteOrigin } from "../../products/paste";
import { previewImport } from "./ImportDialog";
import { t } from "./text";

export function PasteDialog() {
  const [text, setText] = useState("");
  const product = useStore(pasteOrigin);
  return (
    <FormDialog
      title={t("pasteTitle")}
      size="wide"
      multiline
      submitLabel={t("preview")}
      dirty={text !== ""}
      canSubmit={text.trim() !== ""}
      onSubmit={async () => previewImport([{ text, product }])}
    >
      {/* No fieldset: WebKit counts its legend twice until the next layout, which moves the buttons during a click. */}
      <div className="field import-origin" role="radiogroup" aria-label={t("pasteFrom")}>
        <p>{t("pasteFrom")}</p>
        <div className="choices">
          {[...PRODUCTS, undefined].map((own) => (
            <Choice
              key={own ?? ""}
              radio="product"
              label={own ? productName(own) : t("somewhereElse")}
              checked={own === product}
              onChange={() => pasteOrigin.set(own)}
            />
          ))}
        </div>
      </div>
      <p>{t(`where.${product ?? "else"}`)}</p>
      <Field label={t("pasteLabel")}>
        {(control) => (
          <textarea
            className="input import-paste"
            spellCheck={false}
            value={text}
            onChange={(event) => setText(event.target.value)}
            {...control}
          />
        )}
      </Field>
    </FormDialog>
  );
}
