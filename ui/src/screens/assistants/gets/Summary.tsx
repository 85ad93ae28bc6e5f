import { addHooks } from "../../../agent/ClientDialogs";
import { t as agentWords } from "../../../agent/text";
import type { ClientStanding } from "../../../api/bridge";
import { hasKey } from "../../../api/errors";
import type { ContextItem } from "../../../api/protocol";
import { Button } from "../../../parts/Button";
import { Notice } from "../../../parts/Notice";
import { ServiceMessage } from "../../../parts/ServiceMessage";
import { wordsIn } from "../describe";
import { t } from "./text";
import type { Delivery } from "./useDelivery";

const SHARES = ["profile", "memory_file", "instruction_file", "other"] as const;

const shareOf = ({ kind }: ContextItem) => SHARES.find((share) => share === kind) ?? "other";
const bytesOf = (items: ContextItem[]) => items.reduce((sum, { bytes }) => sum + bytes, 0);

/** How much it gets and when, and what stands in the way. */
export function Summary({
  delivery: { inspection, shown },
  client,
}: {
  delivery: Delivery;
  client: ClientStanding | undefined;
}) {
  const items = inspection?.items ?? [];
  // Without hooks a client gets the profile only by asking, whatever else its session starts with.
  const unasked = client?.offers.hooks && items.length > 0;
  const shares = SHARES.map((name) => ({
    name,
    bytes: bytesOf(items.filter((item) => shareOf(item) === name)),
  })).filter(({ bytes }) => bytes > 0);
  const lead = unasked ? t("atStart", { count: wordsIn(bytesOf(items)) }) : t("whenAsked");
  return (
    <>
      {shown.paused ? (
        !inspection && <Notice tone="attention">{t("pausedTitle")}</Notice>
      ) : (
        <p>
          <strong>{lead}</strong> {t(inspection?.with_prompts ? "withPrompts" : "restWhenAsked")}
        </p>
      )}
      {unasked && (
        <>
          <div className="gets-bar" aria-hidden>
            {shares.map(({ name, bytes }) => (
              <span key={name} data-share={name} style={{ flex: bytes }} />
            ))}
          </div>
          <ul className="gets-legend hint" aria-hidden>
            {shares.map(({ name }) => (
              <li key={name} data-share={name}>
                {t(`share.${name}`)}
              </li>
            ))}
          </ul>
        </>
      )}
      {client &&
        inspection?.problems.map((problem, index) =>
          hasKey(problem, "client_lacks_hooks") ? (
            <Notice
              key={index}
              tone="attention"
              action={<Button onClick={() => addHooks(client)}>{agentWords("addHooks")}</Button>}
            >
              {agentWords("lacksHooks", { name: client.label })}
            </Notice>
          ) : (
            <Notice key={index} tone="attention">
              <ServiceMessage error={problem} />
            </Notice>
          ),
        )}
    </>
  );
}
