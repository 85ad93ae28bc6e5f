import { Dialog, DialogBody } from "../../../parts/Dialog";
import { Section } from "../../../parts/layout";
import { Pending } from "../../../parts/Pending";
import { Verbatim } from "../../../parts/Verbatim";
import { ContextItems } from "./ContextItems";
import { t } from "./text";
import { useDelivery, type Where } from "./useDelivery";

/** It reads for itself, so that what is erased meanwhile leaves it. */
export function ExactDialog({ where }: { where: Where }) {
  const { data, error } = useDelivery(where);
  const { items = [], blocked = [] } = data?.inspection ?? {};
  const profileListed = [...items, ...blocked].some(({ kind }) => kind === "profile");
  return (
    <Dialog title={t("exact")} size="wide">
      <DialogBody>
        {!data && <Pending error={error} />}
        {blocked.length > 0 && (
          <Section title={t("blocked")}>
            <ContextItems items={blocked} />
          </Section>
        )}
        {items.length > 0 && (
          <Section title={t("given")}>
            <ContextItems items={items} />
          </Section>
        )}
        {data?.shown.block && !profileListed && (
          <Section title={t("kind.profile")}>
            <Verbatim text={data.shown.block} />
          </Section>
        )}
        <p className="hint">{t("builtIn")}</p>
      </DialogBody>
    </Dialog>
  );
}
