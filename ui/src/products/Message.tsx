import "./products.css";
import { Check, Copy } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Product } from "../api/protocol";
import { common } from "../i18n/common";
import { Button } from "../parts/Button";
import { SafeText } from "../parts/SafeText";
import { productName } from "./names";
import { t } from "./text";

/** In the form of the service's messages, for lines that it cannot name. It may follow `after` one of those. */
export function forgetMessage(texts: string[], after = ""): string {
  if (texts.length === 0) return after;
  const start = after ? `${after}\n\n${t("alsoForget")}` : t("pleaseForget");
  return [start, ...texts.map((text) => `- ${JSON.stringify(text)}`)].join("\n");
}

interface Props {
  product: Product;
  text: string;
  /** For a long message, or a page that stays open: it may quote what is private. */
  folded?: boolean;
  /** Further buttons. */
  children?: ReactNode;
}

/** What to paste into a chat with the product. */
export function Message({ product, text, folded, children }: Props) {
  const [copied, setCopied] = useState<string>();
  const name = productName(product);
  const words = (
    <div className="product-message-text" role="group" aria-label={t("message", { name })} tabIndex={0}>
      <SafeText text={text} />
    </div>
  );
  return (
    <div className="product-message">
      <p>{t("cannotReach", { name })}</p>
      {folded ? (
        <details>
          <summary>{t("read")}</summary>
          {words}
        </details>
      ) : (
        words
      )}
      <div className="buttons">
        <Button
          icon={copied === text ? Check : Copy}
          onClick={() => navigator.clipboard.writeText(text).then(() => setCopied(text))}
        >
          {copied === text ? common("copied") : t("copy")}
        </Button>
        {children}
      </div>
    </div>
  );
}
