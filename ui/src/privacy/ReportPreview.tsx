import { Lightbulb } from "lucide-react";
import type { AccessReport, Reader } from "../api/protocol";
import { dotted, formatDate } from "../i18n/format";
import { reveal } from "../lib/text";
import { actorName } from "../memory/describe";
import { words } from "../memory/text";
import { Badge } from "../parts/Badge";
import { Capped } from "../parts/Capped";
import { Fact, Facts, Section } from "../parts/layout";
import { Notice } from "../parts/Notice";
import { SafeText } from "../parts/SafeText";
import { t as people } from "./personText";
import { t } from "./reportText";

const listed = (parts: string[]) => reveal([...new Set(parts)].join(", ")) || t("none");
const readers = (all: Reader[]) => listed(all.map(({ agent, agent_name }) => actorName(agent, agent_name)));

/** Drawn from the report's data. Its HTML is only ever saved, never shown in the window. */
export function ReportPreview({ report }: { report: AccessReport }) {
  const { memories, other, corrections, controller } = report;
  const inferences = new Set(report.inferences);
  const stated = (text: string | undefined) => (text ? reveal(text) : <Badge tone="attention" text={t("notStated")} />);
  return (
    <div className="stack report">
      <Notice tone="attention" title={t("masked", { count: report.masked })}>
        {t("maskedText")}
      </Notice>
      {!controller.name && <Notice tone="attention">{t("noController")}</Notice>}
      <Section title={t("data", { count: memories.length + other.length })}>
        <ul className="excerpts">
          {memories.length + other.length === 0 && <li className="muted">{people("nothingFound")}</li>}
          <Capped items={memories}>
            {(memory) => (
              <li key={memory.id}>
                <SafeText text={memory.text} />
                <p className="badges hint">
                  {inferences.has(memory.id) && <Badge tone="attention" icon={Lightbulb} text={t("inference")} />}
                  {dotted(words.word("state", memory.state), formatDate(memory.created_at))}
                </p>
              </li>
            )}
          </Capped>
          <Capped items={[...other.entries()]}>
            {([index, { holder, text }]) => (
              <li key={index}>
                <SafeText text={text} />
                <p className="hint">{people.word("holder", holder)}</p>
              </li>
            )}
          </Capped>
        </ul>
      </Section>
      {corrections.length > 0 && (
        <Section title={t("corrections")}>
          <ul className="excerpts">
            <Capped items={corrections}>
              {({ memory, at, earlier, recipients }) => (
                <li key={memory + at}>
                  {earlier.map((text, index) => (
                    <SafeText key={index} text={text} />
                  ))}
                  <p className="hint">{t("corrected", { day: formatDate(at), readers: readers(recipients) })}</p>
                </li>
              )}
            </Capped>
          </ul>
        </Section>
      )}
      <Section title={t("processing")}>
        <Facts>
          {report.purposes.map(({ project, purpose, legal_basis }) => (
            <Fact key={project} name={t("purpose")}>
              {stated(purpose)} · {stated(legal_basis)}
            </Fact>
          ))}
          <Fact name={t("categories")}>{listed(report.categories)}</Fact>
          <Fact name={t("recipients")}>{readers(report.recipients)}</Fact>
          <Fact name={t("exports")}>{listed(report.exports.map(formatDate))}</Fact>
          <Fact name={t("retention")}>{report.retained_until && formatDate(report.retained_until)}</Fact>
          <Fact name={t("sources")}>{listed(report.sources)}</Fact>
          <Fact name={t("controller")}>{stated(dotted(controller.name, controller.contact))}</Fact>
          <Fact name={t("transfers")}>{stated(controller.transfers)}</Fact>
          <Fact name={t("automated")}>{stated(controller.automated_decisions)}</Fact>
        </Facts>
        <p className="hint">{t("rights")}</p>
      </Section>
    </div>
  );
}
