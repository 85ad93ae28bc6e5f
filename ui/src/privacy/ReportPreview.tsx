import { Lightbulb } from "lucide-react";
import type { AccessReport, Memory, Reader } from "../api/protocol";
import { dotted, formatDate } from "../i18n/format";
import { reveal } from "../lib/text";
import { actorName } from "../memory/describe";
import { words } from "../memory/text";
import { Badge } from "../parts/Badge";
import { Capped } from "../parts/Capped";
import { Fact, Facts, Section } from "../parts/layout";
import { Notice } from "../parts/Notice";
import { SafeText } from "../parts/SafeText";
import { type LeaveOut, LeaveOutMenu } from "./Omissions";
import { t as people } from "./personText";
import { t } from "./reportText";
import { t as rulings } from "./rulingText";

const listed = (parts: string[]) => reveal([...new Set(parts)].join(", ")) || t("none");
const readers = (all: Reader[]) => listed(all.map(({ agent, agent_name }) => actorName(agent, agent_name)));

function labelsOf({ quote, category, tags, key, source, session, author_name, purpose }: Memory) {
  const labels = {
    quote,
    category,
    tags: tags.join(", "),
    key,
    reference: source.ref,
    session,
    author: author_name,
    purpose,
  };
  return dotted(...Object.entries(labels).map(([name, text]) => text && `${t.word("label", name)}: ${reveal(text)}`));
}

function standingOf({ source, state, paused, created_at, purge_at, review_at }: Memory) {
  return dotted(
    words.word("source", source.type),
    paused && state === "active" ? t("paused") : words.word("state", state),
    formatDate(created_at),
    purge_at ? t("until", { day: formatDate(purge_at) }) : review_at && t("reviewOn", { day: formatDate(review_at) }),
  );
}

/** Every text that the page and the JSON send. It is drawn from the data, since a dry run makes no page. */
export function ReportPreview({ report, leaveOut }: { report: AccessReport; leaveOut: LeaveOut }) {
  const { person, memories, other, corrections, controller } = report;
  const inferences = new Set(report.inferences);
  const stated = (text: string | undefined) => (text ? reveal(text) : <Badge tone="attention" text={t("notStated")} />);
  return (
    <div className="stack report">
      <Notice tone="attention" title={t("masked", { count: report.masked })}>
        {t("maskedText")}
      </Notice>
      {!controller.name && <Notice tone="attention">{t("noController")}</Notice>}
      <Section title={t("data", { count: memories.length + other.length })}>
        <p>{listed([person.name, ...person.aliases, person.external_id].flatMap((name) => name ?? []))}</p>
        <ul className="excerpts traces">
          {memories.length + other.length === 0 && <li className="muted">{people("nothingFound")}</li>}
          <Capped items={memories}>
            {(memory) => (
              <li key={memory.id}>
                <div className="grow">
                  <SafeText text={memory.text} />
                  <p className="hint">{labelsOf(memory)}</p>
                  <p className="hint">{standingOf(memory)}</p>
                  {inferences.has(memory.id) && <Badge tone="attention" icon={Lightbulb} text={t("inference")} />}
                </div>
                <LeaveOutMenu row={memory} leaveOut={leaveOut} />
              </li>
            )}
          </Capped>
          <Capped items={[...other.entries()]}>
            {([index, { holder, text }]) => (
              <li key={index}>
                <div className="grow">
                  <SafeText text={text} />
                  <p className="hint">{people.word("holder", holder)}</p>
                </div>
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
          {report.purposes.map(({ project, purpose, legal_basis }, index) => (
            <Fact key={index} name={t("purpose")}>
              {reveal(project)}: {stated(purpose)} · {stated(legal_basis)}
            </Fact>
          ))}
          <Fact name={t("leftOut")}>{report.left_out.map((reason) => rulings.word("reason", reason)).join(", ")}</Fact>
          <Fact name={t("categories")}>{listed(report.categories)}</Fact>
          <Fact name={t("recipients")}>{readers(report.recipients)}</Fact>
          <Fact name={t("exports")}>{listed(report.exports.map(formatDate))}</Fact>
          <Fact name={t("retention")}>{report.retained_until && formatDate(report.retained_until)}</Fact>
          <Fact name={t("sources")}>{listed(report.sources)}</Fact>
          <Fact name={t("controller")}>{stated(dotted(controller.name, controller.contact))}</Fact>
          <Fact name={t("transfers")}>{stated(controller.transfers)}</Fact>
          <Fact name={t("automated")}>{stated(controller.automated_decisions)}</Fact>
          <Fact name={t("rights")}>{report.rights.join(" ")}</Fact>
        </Facts>
      </Section>
    </div>
  );
}
