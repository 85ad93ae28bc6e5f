import "./welcome.css";
import { ClipboardPaste, type LucideIcon, MonitorDown, Plug, Sparkles } from "lucide-react";
import type { ReactNode } from "react";
import logo from "../../../../icons/icon.svg";
import { runAction } from "../../actions/bindings";
import { chordName } from "../../actions/keys";
import { useClients } from "../../agent/clients";
import { useRpc } from "../../api/hooks";
import { formatList } from "../../i18n/format";
import { ModelOffer } from "../../model/ModelOffer";
import { Button } from "../../parts/Button";
import { productName, PRODUCTS } from "../../products/names";
import { pasteFrom } from "../../products/paste";
import { t } from "./text";

const NAMED_PROJECTS = 3;

export function WelcomeScreen() {
  const found = [...new Set(useRpc("import.discover", {}).data?.items.map(({ name }) => name))];
  const installed = useClients().data?.flatMap(({ installed, label }) => (installed ? label : [])) ?? [];
  const foundText =
    found.length > NAMED_PROJECTS
      ? t("foundMany", { count: found.length })
      : t(found.length > 0 ? "found" : "foundNothing", { names: formatList(found) });
  return (
    <div className="page">
      <div className="welcome">
        <img src={logo} alt="" />
        <h1>{t("title")}</h1>
        <p className="muted">{t("text")}</p>
        <div className="welcome-steps">
          <Step icon={ClipboardPaste} title={t("paste")} text={t("pasteText")}>
            {PRODUCTS.map((product, place) => (
              <Button key={product} tone={place < 2 ? "primary" : undefined} onClick={() => pasteFrom(product)}>
                {productName(product)}
              </Button>
            ))}
          </Step>
          <Step icon={MonitorDown} title={t("computer")} text={foundText}>
            <Button tone={found.length > 0 ? "primary" : undefined} onClick={() => runAction("import.discover")}>
              {t("discover")}
            </Button>
          </Step>
          <Step icon={Sparkles} title={t("search")} text={t("searchText")}>
            <ModelOffer />
          </Step>
          <Step
            icon={Plug}
            title={t("share")}
            text={installed.length > 0 ? t("shareInstalled", { names: formatList(installed) }) : t("shareText")}
          >
            <Button onClick={() => runAction("agent.create")}>{t("connect")}</Button>
          </Step>
        </div>
        <Button tone="link" onClick={() => runAction("project.sample")}>
          {t("sample")}
        </Button>
        <p className="hint">{t("tip", { palette: chordName("mod+k"), help: chordName("?") })}</p>
      </div>
    </div>
  );
}

interface StepProps {
  icon: LucideIcon;
  title: string;
  text: string;
  children: ReactNode;
}

function Step({ icon: Icon, title, text, children }: StepProps) {
  return (
    <div className="box">
      <h2>
        <Icon />
        {title}
      </h2>
      <p className="muted grow">{text}</p>
      <div className="buttons">{children}</div>
    </div>
  );
}
