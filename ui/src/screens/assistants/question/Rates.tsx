import type { CheckRun } from "../../../api/protocol";
import { formatMoment, formatPercent } from "../../../i18n/format";
import { Section } from "../../../parts/layout";
import { t } from "./text";

type Measure = "hits" | "wrong";

const MEASURES: Measure[] = ["hits", "wrong"];
const SHOWN = 12;

const rate = (run: CheckRun, measure: Measure) => run[measure] / Math.max(1, run.checks);

interface Props {
  runs: CheckRun[];
  /** They cover one project's checks, and not all. */
  ofProject: boolean;
}

/** The last run's rates, each beside its course over the runs before. */
export function Rates({ runs, ofProject }: Props) {
  const last = runs.at(-1);
  if (!last) return <p className="hint">{t(ofProject ? "neverRun" : "neverRunAll")}</p>;
  return (
    <div className="recall-rates">
      {MEASURES.map((measure) => (
        <div key={measure} className="box" data-tone={measure === "hits" ? "good" : "attention"}>
          <span className="hint">{t(`rate.${measure}`)}</span>
          <div className="input-row">
            <strong className="grow count">{formatPercent(rate(last, measure))}</strong>
            <span className="recall-bars" aria-hidden>
              {runs.slice(-SHOWN).map((run, index) => (
                <span key={index} style={{ height: `${100 * rate(run, measure)}%` }} />
              ))}
            </span>
          </div>
        </div>
      ))}
    </div>
  );
}

export function RunTable({ runs, ofProject }: Props) {
  if (runs.length === 0) return null;
  return (
    <Section title={t(ofProject ? "projectRuns" : "runs")}>
      <table className="recall-runs count">
        <thead>
          <tr>
            <th scope="col">{t("runAt")}</th>
            {MEASURES.map((measure) => (
              <th key={measure} scope="col">
                {t(`column.${measure}`)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {runs.toReversed().map((run, index) => (
            <tr key={index}>
              <td>{formatMoment(run.at)}</td>
              {MEASURES.map((measure) => (
                <td key={measure}>{t("ofChecks", { part: run[measure], count: run.checks })}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p className="hint">{t("ratesHint")}</p>
    </Section>
  );
}
