import "./recall.css";
import { useState } from "react";
import type { ScreenProps } from "../../navigation/route";
import { ToggleChip } from "../../parts/chips";
import { PaneHead } from "../../parts/layout";
import { Checks } from "./Checks";
import { Preview, type Question } from "./Preview";
import { t } from "./text";

export function RecallScreen({ route }: ScreenProps) {
  const [tab, setTab] = useState<"preview" | "checks">("preview");
  // It lives here, so that a look at the checks does not lose it.
  const [question, setQuestion] = useState<Question>({ project: route.project, query: "" });
  const head = (
    <PaneHead title={t("title")}>
      <div className="recall-tabs">
        {(["preview", "checks"] as const).map((name) => (
          <ToggleChip key={name} label={t(name)} on={tab === name} onClick={() => setTab(name)} />
        ))}
      </div>
    </PaneHead>
  );
  if (tab === "preview") return <Preview head={head} question={question} onChange={setQuestion} />;
  return (
    <Checks
      head={head}
      onPreview={(asked) => {
        setQuestion({ ...question, ...asked });
        setTab("preview");
      }}
    />
  );
}
