import { useRpc } from "../../api/hooks";
import { navigate } from "../../navigation/route";
import { Button } from "../../parts/Button";
import { t } from "./text";

/** Suspicious lines are no knowledge about anybody, and are decided in Review alone. The page must not hide them. */
export function LeftOut({ project }: { project: string }) {
  const count = useRpc("review.list", { project, group: "suspicious", limit: 1 }).data?.total;
  if (!count) return null;
  return (
    <p>
      <Button tone="link" onClick={() => navigate({ screen: "review", reviewOf: project })}>
        {t("suspicious", { count })}
      </Button>
    </p>
  );
}
