import { Pause, RefreshCw } from "lucide-react";
import { ActionButton } from "../../../actions/ActionButton";
import { useProjects } from "../../../api/hooks";
import type { ManagedFile } from "../../../api/protocol";
import { t as fileWords } from "../../../files/text";
import { useClientNames } from "../../../files/useClientNames";
import { common } from "../../../i18n/common";
import { fileName } from "../../../lib/paths";
import { reveal } from "../../../lib/text";
import { ReasonList } from "../../../memory/Reasons";
import { navigate } from "../../../navigation/route";
import { Badge } from "../../../parts/Badge";
import { Button } from "../../../parts/Button";
import { Capped } from "../../../parts/Capped";
import { openDialog } from "../../../parts/dialogs";
import { Fact, Facts, Section } from "../../../parts/layout";
import { Notice } from "../../../parts/Notice";
import { ServiceMessage } from "../../../parts/ServiceMessage";
import { projectNameIn } from "../../../project/names";
import { ReleaseDialog, RemoveFlagDialog } from "./FileDialogs";
import { t } from "./text";

export function FileDetail({ file }: { file: ManagedFile }) {
  const { path, project, kind, held, taken_out, flags, problem } = file;
  const names = useClientNames();
  return (
    <>
      <div className="badges">
        <Badge text={fileWords.word("kind", kind)} />
      </div>
      <h2 className="detail-text">{reveal(fileName(path))}</h2>
      <p className="muted">{t.or(`about.${kind}`, "")}</p>
      <div className="buttons">
        <ActionButton action="files.release" run={() => openDialog(<ReleaseDialog file={file} />)} />
      </div>
      {problem && (
        <Notice tone="danger">
          <ServiceMessage error={problem} />
        </Notice>
      )}
      {file.reaches_despite_pause && (
        <Notice tone="attention" icon={Pause}>
          {t("despitePause")}
        </Notice>
      )}
      {file.rebuilt && <Notice icon={RefreshCw}>{t("rebuilt")}</Notice>}
      {flags.length > 0 && (
        <Section title={t("flags")}>
          <p className="hint">{t("flagsHint")}</p>
          <ul className="excerpts file-flags">
            <Capped items={flags}>
              {(flag) => (
                <li key={`${flag.id}/${flag.line}`} className="input-row">
                  <div className="grow">
                    <strong>{t("line", { line: flag.line })}</strong>
                    <ReasonList reasons={flag.reasons} />
                  </div>
                  <Button
                    tone="danger"
                    title={t("removeLine", { line: flag.line })}
                    onClick={() => openDialog(<RemoveFlagDialog path={path} flag={flag} />)}
                  >
                    {t("remove")}
                  </Button>
                </li>
              )}
            </Capped>
          </ul>
        </Section>
      )}
      <Section title={common("details")}>
        <Facts>
          <Fact name={t("path")}>{reveal(path)}</Fact>
          <Fact name={common("project")}>
            <Button tone="link" onClick={() => navigate({ screen: "memories", project })}>
              {projectNameIn(useProjects(), project)}
            </Button>
          </Fact>
          <Fact name={fileWords("readBy")}>{names(file.clients)}</Fact>
          <Fact name={t("inIt")}>{common("memories", { count: file.memories })}</Fact>
          <Fact name={t("held")}>
            {held > 0 && (
              <Button tone="link" onClick={() => navigate({ screen: "review", reviewOf: project })}>
                {t("heldText", { count: held })}
              </Button>
            )}
          </Fact>
          <Fact name={t("takenOut")}>{taken_out > 0 && common("memories", { count: taken_out })}</Fact>
        </Facts>
      </Section>
    </>
  );
}
