import { useRpc } from "../../api/hooks";
import { LoadFailed } from "../../parts/EmptyState";
import { MainPane } from "../../parts/layout";
import { ComputerCard } from "./ComputerCard";
import { ControllerCard } from "./ControllerCard";
import { NoPolicyCard, PolicyCard } from "./PolicyCard";

export function FirmScreen() {
  const settings = useRpc("settings.get", {});
  const policy = useRpc("policy.get", {});
  const [state, error] = [policy.data, settings.error ?? policy.error];
  if (!settings.data || !state) return <MainPane>{error && <LoadFailed error={error} />}</MainPane>;
  return (
    <MainPane>
      <div className="page" tabIndex={0}>
        {state.path && <PolicyCard state={state} />}
        {state.path && <ComputerCard computer={state.computer} />}
        <ControllerCard controller={settings.data.controller} firms={state.policy?.controller ?? {}} />
        {!state.path && <NoPolicyCard state={state} />}
      </div>
    </MainPane>
  );
}
