import { useState } from "react";
import { GuardedButton } from "../../actions/GuardedButton";
import { shell } from "../../api/bridge";
import { change, useRpc } from "../../api/hooks";
import type { Collected, RefusedFile } from "../../api/protocol";
import { common } from "../../i18n/common";
import { dotted } from "../../i18n/format";
import { createStore } from "../../lib/store";
import { reveal } from "../../lib/text";
import { answeredText } from "../../office/requests";
import { Badge } from "../../parts/Badge";
import { Button } from "../../parts/Button";
import { Capped } from "../../parts/Capped";
import { Dialog, DialogBody, DialogFoot } from "../../parts/Dialog";
import { openDialog, useCloseDialog } from "../../parts/dialogs";
import { Choice } from "../../parts/fields";
import { Section } from "../../parts/layout";
import { Notice } from "../../parts/Notice";
import { SafeText } from "../../parts/SafeText";
import { ServiceMessage } from "../../parts/ServiceMessage";
import { t as requestWords } from "../../privacy/requestText";
import { askedAbout } from "./describe";
import { t } from "./text";

/** It is written nowhere: a folder may be named after the person, and would outlast their erasure. */
export const lastFolder = createStore<string | undefined>(undefined);

export async function collectFrom(folder: string) {
  const collected = await change("office.collect", { folder });
  lastFolder.set(folder);
  openDialog(<CollectedDialog folder={folder} first={collected} />);
}

export async function pickAndCollect() {
  const folder = await shell.pickFolder();
  if (folder) await collectFrom(folder);
}

function CollectedDialog({ folder, first }: { folder: string; first: Collected }) {
  const close = useCloseDialog();
  const office = useRpc("office.get", {}).data;
  const [collected, setCollected] = useState(first);
  const [choices, setChoices] = useState<Record<string, boolean>>({});
  const { reports, answers, accepted, unknown, refused } = collected;
  const asked = office?.requests.find(({ id }) => id === collected.request?.id);
  // A computer chooses its own name, so one that takes a known name is not accepted along with the rest.
  const isNamesake = (name = "") => !!office?.computers.some((own) => own.name.toLowerCase() === name.toLowerCase());
  const chosen = unknown
    .filter(({ fingerprint, name }) => choices[fingerprint] ?? !isNamesake(name))
    .map(({ fingerprint }) => fingerprint);

  async function accept() {
    if (chosen.length === 0) return;
    const next = await change("office.collect", { folder, accept: chosen });
    setCollected({
      ...next,
      reports: reports + next.reports,
      answers: answers + next.answers,
      accepted: [...accepted, ...next.accepted],
    });
  }

  const news = dotted(
    accepted.length > 0 && t("acceptedCount", { count: accepted.length }),
    reports > 0 && t("newReports", { count: reports }),
    answers > 0 && t("newAnswers", { count: answers }),
  );
  return (
    <Dialog title={t("collectedTitle")} size="wide">
      <DialogBody>
        <Notice
          tone={news ? "good" : "neutral"}
          title={news || t(unknown.length > 0 ? "nothingYet" : "nothingNew")}
          alert
        >
          <SafeText text={folder} />
        </Notice>
        {asked && answers > 0 && (
          <p>{dotted(askedAbout(asked), requestWords.word("type", asked.type), answeredText(asked))}</p>
        )}
        {refused.length > 0 && <Refused files={refused} folder={folder} />}
        {unknown.length > 0 && (
          <Section title={t("unknown", { count: unknown.length })}>
            <p className="hint">{t("unknownText")}</p>
            <ul className="excerpts office-list">
              {unknown.map(({ fingerprint, name = "" }) => (
                <li key={fingerprint}>
                  <div className="grow">
                    <Choice
                      label={reveal(name)}
                      checked={chosen.includes(fingerprint)}
                      onChange={(on) => setChoices({ ...choices, [fingerprint]: on })}
                    />
                    <code>{fingerprint}</code>
                  </div>
                  {isNamesake(name) && <Badge tone="attention" text={t("namesake")} />}
                </li>
              ))}
            </ul>
          </Section>
        )}
      </DialogBody>
      <DialogFoot>
        <Button data-autofocus onClick={close}>
          {common("close")}
        </Button>
        {unknown.length > 0 && (
          <GuardedButton tone="primary" aria-disabled={chosen.length === 0} run={accept}>
            {t("accept", { count: chosen.length })}
          </GuardedButton>
        )}
      </DialogFoot>
    </Dialog>
  );
}

function Refused({ files, folder }: { files: RefusedFile[]; folder: string }) {
  const within = (path: string) => (path.startsWith(folder) && path.slice(folder.length + 1)) || path;
  return (
    <Section title={t("refused", { count: files.length })}>
      <ul className="excerpts office-list">
        <Capped items={files} first={5}>
          {({ path, error }) => (
            <li key={path}>
              <div className="grow">
                <SafeText text={within(path)} />
                <p className="field-error">
                  <ServiceMessage error={error} />
                </p>
              </div>
            </li>
          )}
        </Capped>
      </ul>
    </Section>
  );
}
