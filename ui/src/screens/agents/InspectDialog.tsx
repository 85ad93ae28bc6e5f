import { RefreshCw } from "lucide-react";
import { useState } from "react";
import { addHooks } from "../../agent/ClientDialogs";
import { t as agentWords } from "../../agent/text";
import type { ClientStanding } from "../../api/bridge";
import { hasKey } from "../../api/errors";
import { useProjects, useRpc } from "../../api/hooks";
import type { Inspection, Project } from "../../api/protocol";
import { common } from "../../i18n/common";
import { formatKilobytes } from "../../i18n/format";
import { reveal } from "../../lib/text";
import { Button } from "../../parts/Button";
import { Dialog, DialogBody, DialogFoot } from "../../parts/Dialog";
import { useCloseDialog } from "../../parts/dialogs";
import { SelectField } from "../../parts/fields";
import { Section } from "../../parts/layout";
import { Notice } from "../../parts/Notice";
import { Pending } from "../../parts/Pending";
import { ServiceMessage } from "../../parts/ServiceMessage";
import { LeftOut } from "../../profile/LeftOut";
import { distinctName } from "../../project/names";
import { ContextItems } from "./ContextItems";
import { t } from "./inspectText";

function folderOptions(projects: Project[]) {
  return projects.flatMap((project) => {
    const folders = [(!project.folder_missing && project.path) || [], project.other_paths ?? []].flat();
    const name = distinctName(project, projects);
    return folders.map((value) => ({ value, label: folders.length > 1 ? `${name}: ${reveal(value)}` : name }));
  });
}

/** All that a client's model gets in one folder, and what keeps the rest from it. */
export function InspectDialog({ client }: { client: ClientStanding }) {
  const close = useCloseDialog();
  const folders = folderOptions(useProjects());
  const [chosen, setChosen] = useState<string>();
  const cwd = (client.has_folders && (chosen ?? folders[0]?.value)) || undefined;
  const { data, error, refetch } = useRpc("client.inspect", { client: client.client, cwd });
  return (
    <Dialog title={t("title", { name: client.label })} size="wide">
      <DialogBody>
        {client.has_folders && (
          <SelectField
            label={t("folder")}
            hint={cwd && reveal(cwd)}
            options={[...folders, { value: "", label: t("noFolder") }]}
            value={cwd ?? ""}
            onChange={setChosen}
          />
        )}
        {data && !error ? <Findings client={client} inspection={data} /> : <Pending error={error} />}
      </DialogBody>
      <DialogFoot>
        {/* No event tells of a change to the client's own files. */}
        <Button icon={RefreshCw} onClick={() => refetch()}>
          {t("again")}
        </Button>
        <Button tone="primary" data-autofocus onClick={close}>
          {common("done")}
        </Button>
      </DialogFoot>
    </Dialog>
  );
}

function Findings({ client, inspection }: { client: ClientStanding; inspection: Inspection }) {
  const { items, blocked, problems, with_prompts, left_out } = inspection;
  const size = formatKilobytes(items.reduce((sum, { bytes }) => sum + bytes, 0));
  const offer = <Button onClick={() => addHooks(client)}>{agentWords("addHooks")}</Button>;
  return (
    <>
      <p>
        <strong>{items.length > 0 ? t("atStart", { size }) : t("nothingAtStart")}</strong>{" "}
        {t(with_prompts ? "withPrompts" : "notWithPrompts")}
      </p>
      {problems.map((problem, index) => (
        <Notice key={index} tone="attention" action={hasKey(problem, "client_lacks_hooks") && offer}>
          <ServiceMessage error={problem} />
        </Notice>
      ))}
      {blocked.length > 0 && (
        <Section title={t("blocked")}>
          <ContextItems items={blocked} />
        </Section>
      )}
      <LeftOut matches={left_out} open />
      {items.length > 0 && (
        <Section title={t("given")}>
          <ContextItems items={items} />
        </Section>
      )}
      <p className="hint">{t("builtIn", { name: client.label })}</p>
    </>
  );
}
