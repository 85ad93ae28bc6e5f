import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { common } from "../i18n/common";

interface Children {
  children?: ReactNode;
}

export function MainPane({ children }: Children) {
  return <div className="main-pane">{children}</div>;
}

export function DetailPane({ label = common("details"), children }: Children & { label?: string }) {
  return (
    <section className="detail-pane" aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}

interface HeadProps extends Children {
  title: string;
  /** A sentence about the screen, shown where there is room. */
  note?: string;
  /** What the screen belongs to, such as a folder. */
  of?: string;
  /** The place that the screen lies in, and the way back to it. */
  within?: { name: string; open: () => void };
}

export function PaneHead({ title, note, of, within, children }: HeadProps) {
  return (
    <div className="pane-head">
      {within && (
        <button type="button" className="pane-within" onClick={within.open}>
          {within.name}
          <ChevronRight />
        </button>
      )}
      <h1 className="truncate" title={title}>
        {title}
      </h1>
      <span className="pane-note">
        <span className="truncate" title={note ?? of} data-sentence={note && ""}>
          {note ?? of}
        </span>
      </span>
      {children}
    </div>
  );
}

export function Section({ title, action, children }: Children & { title: string; action?: ReactNode }) {
  return (
    <div className="section">
      <div className="section-head">
        <h2>{title}</h2>
        {action}
      </div>
      {children}
    </div>
  );
}

/** A group of settings. */
export function Card({ title, text, children }: Children & { title: string; text?: string }) {
  return (
    <div className="card">
      <div>
        <h2>{title}</h2>
        {text && <p className="muted">{text}</p>}
      </div>
      {children}
    </div>
  );
}

/** A table of names and values. */
export function Facts({ children }: Children) {
  return <dl className="facts">{children}</dl>;
}

/** Left out when it has no value. */
export function Fact({ name, children }: Children & { name: string }) {
  return children ? (
    <>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </>
  ) : null;
}
