import { CloudOff } from "lucide-react";
import { GuardedButton } from "../../actions/GuardedButton";
import { change } from "../../api/hooks";
import type { Elsewhere } from "../../api/protocol";
import { formatList } from "../../i18n/format";
import { Button } from "../../parts/Button";
import { openDialog } from "../../parts/dialogs";
import { EraseDialog } from "../../parts/EraseDialog";
import { attempt, toast } from "../../parts/toasts";
import { Message } from "../../products/Message";
import { productName } from "../../products/names";
import { pasteFrom } from "../../products/paste";
import { Block } from "./Block";
import { t } from "./text";

/** The message is pasted whether or not its lines are then erased, so either way out of the dialog notes it. */
function finish({ product, to_forget }: Elsewhere, project: string) {
  async function noteTold() {
    await change("product.told", { product, project });
    toast(t("told", { name: productName(product) }));
  }
  if (to_forget.length === 0) return noteTold();
  const ids = to_forget.map(({ id }) => id);
  openDialog(
    <EraseDialog title={t("eraseTitle")} erase={(step) => change("memory.erase", { ids, ...step })} onlyHere>
      <p>{t("eraseText")}</p>
    </EraseDialog>,
    () => void attempt(noteTold),
  );
}

/** What was corrected or deleted here, and not yet in the product that it came from. */
export function StillIn({ elsewhere, project }: { elsewhere: Elsewhere; project: string }) {
  const { product, to_forget, to_correct, erased, message } = elsewhere;
  if (!message && erased === 0) return null;
  const name = productName(product);
  const counts = [
    to_forget.length > 0 && t("deleted", { count: to_forget.length }),
    to_correct.length > 0 && t("reworded", { count: to_correct.length }),
  ].filter((count) => count !== false);
  const done = (label: string) => <GuardedButton run={() => finish(elsewhere, project)}>{label}</GuardedButton>;
  return (
    <Block icon={<CloudOff />} title={t("stillIn", { name })} note={formatList(counts)}>
      <div className="about-elsewhere stack">
        {message && (
          <Message product={product} text={message} folded>
            {done(t("havePasted"))}
          </Message>
        )}
        {erased > 0 && (
          <>
            <p>{t("erased", { count: erased, name })}</p>
            <div className="buttons">
              <Button onClick={() => pasteFrom(product)}>{t("pasteAgain")}</Button>
              {!message && done(t("haveRemoved"))}
            </div>
          </>
        )}
      </div>
    </Block>
  );
}
