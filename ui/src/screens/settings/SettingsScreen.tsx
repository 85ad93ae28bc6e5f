import { KeyRound } from "lucide-react";
import { runAction } from "../../actions/bindings";
import { actionName } from "../../actions/table";
import { shell } from "../../api/bridge";
import { useIsOwner } from "../../api/connection";
import { change, useRpc } from "../../api/hooks";
import type { Language, SettingsUpdate } from "../../api/protocol";
import { common } from "../../i18n/common";
import { Button } from "../../parts/Button";
import { Copyable } from "../../parts/Copyable";
import { Dialog, DialogBody, DialogFoot } from "../../parts/Dialog";
import { openDialog, useCloseDialog } from "../../parts/dialogs";
import { LoadFailed } from "../../parts/EmptyState";
import { SavedField, SelectField, SwitchField } from "../../parts/fields";
import { Card, Fact, Facts, MainPane, PaneHead } from "../../parts/layout";
import { Notice } from "../../parts/Notice";
import { toast } from "../../parts/toasts";
import { AutostartSwitch } from "./AutostartSwitch";
import { BackupsCard } from "./BackupsCard";
import { KeyControls } from "./KeyControls";
import { ModelCard } from "./ModelCard";
import { t } from "./text";
import { VerifyCard } from "./VerifyCard";

const update = (fields: SettingsUpdate) => change("settings.update", fields);
const showKey = async () => openDialog(<RecoveryKeyDialog recoveryKey={await shell.recoveryKey()} />);

export function SettingsScreen() {
  const isOwner = useIsOwner();
  const { data: settings, error } = useRpc("settings.get", {});
  const status = useRpc("service.status", {}).data;
  const languages: { value: Language; label: string }[] = [
    { value: "system", label: t("system") },
    { value: "en", label: "English" },
    { value: "de", label: "Deutsch" },
  ];
  return (
    <MainPane>
      <div className="pane-top">
        <PaneHead title={t("title")} />
      </div>
      {!settings && error && <LoadFailed error={error} />}
      {settings && status && (
        <div className="page" tabIndex={0}>
          <Card title={t("general")}>
            <fieldset className="stack" disabled={!isOwner}>
              <div className="columns">
                <SelectField
                  label={t("language")}
                  options={languages}
                  value={settings.language}
                  onChange={(language) => update({ language })}
                />
              </div>
              <SwitchField
                label={t("notifications")}
                hint={t("notificationsHint")}
                value={settings.notifications}
                onChange={(notifications) => update({ notifications })}
              />
              {isOwner && <AutostartSwitch />}
              <SavedField
                type="number"
                min={1}
                required
                label={t("retention")}
                hint={t("retentionHint")}
                unit={common("days")}
                value={String(settings.audit_retention_days)}
                save={(days) => update({ audit_retention_days: Number(days) })}
              />
            </fieldset>
          </Card>
          {isOwner && <BackupsCard daily={settings.daily_backups} />}
          <Card title={t("encryption")} text={t("encryptionText")}>
            <Notice
              tone={status.keystore === "file" ? "attention" : "good"}
              title={t.word("keystore", status.keystore)}
            >
              {t.or(`keystore.${status.keystore}.text`, "")}
            </Notice>
            {isOwner && (
              <>
                <KeyControls keystore={status.keystore} showKey={showKey} />
                <p>{t("recoveryText")}</p>
                <div>
                  <Button icon={KeyRound} onClick={showKey}>
                    {t("showKey")}
                  </Button>
                </div>
              </>
            )}
          </Card>
          {isOwner && <ModelCard />}
          <VerifyCard />
          <Card title={t("about")} text={t("aboutText")}>
            <Facts>
              <Fact name={t("version")}>{status.version}</Fact>
              <Fact name={t("home")}>
                <code>{status.home}</code>
              </Fact>
            </Facts>
            <details>
              <summary>{common("technicalDetails")}</summary>
              <Facts>
                <Fact name={t("socket")}>
                  <code>{status.socket}</code>
                </Fact>
              </Facts>
            </details>
            <div className="buttons">
              {(["app.help", "app.quit"] as const).map((id) => (
                <Button key={id} onClick={() => runAction(id)}>
                  {actionName(id)}
                </Button>
              ))}
            </div>
          </Card>
        </div>
      )}
    </MainPane>
  );
}

function RecoveryKeyDialog({ recoveryKey }: { recoveryKey: string }) {
  const close = useCloseDialog();
  async function save() {
    const path = await shell.saveFile("mempane-recovery-key.txt", `${recoveryKey}\n`);
    if (path) toast(t("keySaved", { path }));
  }
  return (
    <Dialog title={t("recoveryKey")} size="wide">
      <DialogBody>
        <Notice tone="attention">{t("keyWarning")}</Notice>
        <Copyable text={recoveryKey} />
      </DialogBody>
      <DialogFoot>
        <Button onClick={save}>{t("saveKey")}</Button>
        <Button tone="primary" onClick={close}>
          {common("done")}
        </Button>
      </DialogFoot>
    </Dialog>
  );
}
