import { ActionButton } from "../../../actions/ActionButton";
import { shell } from "../../../api/bridge";
import { cache } from "../../../api/cache";
import { useIsOwner } from "../../../api/connection";
import { hasKey } from "../../../api/errors";
import { change, useRpc } from "../../../api/hooks";
import type { FirmOpen } from "../../../api/protocol";
import { errorText } from "../../../i18n/errors/errorText";
import { navigate } from "../../../navigation/route";
import { openDialog } from "../../../parts/dialogs";
import { FormDialog } from "../../../parts/FormDialog";
import { t } from "./text";

async function open(params: FirmOpen) {
  const { id } = await change("firm.open", params);
  // Review selects only what its list has.
  await cache.invalidateQueries({ queryKey: ["firm.list"] });
  navigate({ screen: "review", review: id });
}

async function pickRequest() {
  const path = await shell.pickFile();
  if (!path) return;
  try {
    await open({ path });
  } catch (error) {
    if (!hasKey(error, "request_answered")) throw error;
    openDialog(
      <FormDialog title={t("againTitle")} submitLabel={t("again")} onSubmit={() => open({ path, again: true })}>
        <p>
          {errorText(error)} {t("againText")}
        </p>
      </FormDialog>,
    );
  }
}

/** Only where the policy names an officer: any other computer would refuse the file. */
export function OpenRequestButton() {
  if (!useRpc("policy.get", useIsOwner() ? {} : undefined).data?.policy?.office_key) return null;
  return (
    <div>
      <ActionButton action="review.openRequest" run={pickRequest} />
    </div>
  );
}
