import { useRpc } from "../../api/hooks";
import { BATCH } from "../../lib/collections";
import { MentionLink } from "../../memory/Origin";
import { Capped } from "../../parts/Capped";

/** The memories that a proposed summary stands for. */
export function SummaryDetails({ ids }: { ids: string[] }) {
  const details = useRpc("memory.list", { ids: ids.slice(0, BATCH), limit: BATCH }).data?.items ?? [];
  return (
    <ul className="links">
      <Capped items={details} first={10}>
        {(memory) => (
          <li key={memory.id}>
            <MentionLink mention={memory} />
          </li>
        )}
      </Capped>
    </ul>
  );
}
