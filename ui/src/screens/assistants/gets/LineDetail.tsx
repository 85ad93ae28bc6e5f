import { useProjects, useRpc } from "../../../api/hooks";
import type { ContextItem, Memory } from "../../../api/protocol";
import { fileName } from "../../../lib/paths";
import { reveal } from "../../../lib/text";
import { MemoryDetail } from "../../../memory/detail/MemoryDetail";
import { navigate } from "../../../navigation/route";
import { Button } from "../../../parts/Button";
import { openDialog } from "../../../parts/dialogs";
import { projectNameIn } from "../../../project/names";
import { ManageDialog } from "../files/FileDialogs";
import { Remarks } from "./ContextItems";
import type { Line } from "./lines";
import { t } from "./text";

export function LineDetail({ line }: { line: Line }) {
  return "file" in line ? <WholeFile item={line.file} /> : <OneMemory memory={line.memory} />;
}

function OneMemory({ memory }: { memory: Memory }) {
  const details = useRpc("memory.details", { id: memory.id }).data;
  return (
    <MemoryDetail
      memory={details?.memory ?? memory}
      details={details}
      project={projectNameIn(useProjects(), memory.project)}
    />
  );
}

function WholeFile({ item }: { item: ContextItem }) {
  const { from: path, managed } = item;
  return (
    <>
      <h2 className="detail-text">{reveal(fileName(path))}</h2>
      <p className="hint source-name">{reveal(path)}</p>
      {!managed && <p>{t("unmanagedText")}</p>}
      <Remarks item={item} />
      <div className="buttons">
        {managed ? (
          <Button onClick={() => navigate({ screen: "assistants", tab: "files", file: path })}>{t("showFile")}</Button>
        ) : (
          <Button onClick={() => openDialog(<ManageDialog path={path} />)}>{t("manage")}</Button>
        )}
      </div>
    </>
  );
}
