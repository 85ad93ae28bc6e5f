// A memory's properties in plain words.
import {
  BadgeCheck,
  ClipboardPaste,
  Database,
  EyeOff,
  FileInput,
  FileText,
  Globe,
  Layers,
  Lightbulb,
  Lock,
  MessageSquare,
  Pause,
  Quote,
  ScrollText,
} from "lucide-react";
import { role } from "../api/connection";
import type { Kind, Memory, Person } from "../api/protocol";
import { t as fileWords } from "../files/text";
import { common } from "../i18n/common";
import { dotted, formatPercent } from "../i18n/format";
import { shortPath } from "../lib/paths";
import { firstLine, reveal } from "../lib/text";
import type { Label } from "../parts/Badge";
import { productName } from "../products/names";
import { t as quoting } from "./quoteText";
import { words } from "./text";
import { t as withholding } from "./withheldText";

const KINDS: Kind[] = ["semantic", "episodic", "procedural"];
export const kindOptions = () => KINDS.map((value) => ({ value, label: words.word("kind", value) }));

const toAuditor = () => role.get() === "auditor";

export function actorName(id: string, name: string | undefined): string {
  if (id === "owner") return common(toAuditor() ? "owner" : "you");
  if (id === "system") return "Mempane";
  if (id === "import") return words("importer");
  return name ? reveal(name) : common("unknownAgent");
}

export const personName = (person: Person) => reveal(person.name ?? person.external_id ?? words("unnamed"));

/** An import puts its file's headings before each text. In a row, the outer ones would leave no room for the rest. */
export const rowText = ({ author, text }: Memory) =>
  author === "import" ? text.replace(/^(?:[^›:\n]{1,80} › )+(?=[^\n]{1,120}:\s)/, "… › ") : text;

function webHost(reference: string): string | undefined {
  try {
    const url = new URL(reference);
    return url.protocol.startsWith("http") ? url.host : undefined;
  } catch {
    return undefined;
  }
}

const writtenByOwner = () => words(toAuditor() ? "writtenByOwner" : "writtenByYou");
const confirmedByOwner = () => words(toAuditor() ? "confirmedByOwner" : "confirmedByYou");

export const saidByUser = () => quoting(toAuditor() ? "userSaid" : "youSaid");

/** The user's words, for a row. */
export const quoteLine = ({ quote }: Memory) => quote && quoting("quoted", { quote: firstLine(quote) });

export function sourceLabel(memory: Memory): Label {
  const { type, ref } = memory.source;
  if (memory.confirmed) {
    const byOwner = memory.author === "owner" ? writtenByOwner() : confirmedByOwner();
    const said = memory.quote ? quoting("confirmed", { said: saidByUser() }) : byOwner;
    const text = dotted(memory.product && productName(memory.product), said);
    // Green would say that agents get it.
    return { text, tone: memory.withheld ? "neutral" : "good", icon: BadgeCheck };
  }
  if (memory.quote) return { text: saidByUser(), icon: Quote };
  if (memory.product) return { text: productName(memory.product), icon: ClipboardPaste };
  const name = words.word("source", type);
  const withReference = ref ? `${name}: ${reveal(ref)}` : name;
  switch (type) {
    case "inferred":
      return {
        text: memory.confidence === undefined ? name : `${name}, ${formatPercent(memory.confidence)}`,
        tone: "attention",
        icon: Lightbulb,
      };
    case "user":
      if (memory.author === "owner") {
        return { text: words("notConfirmed", { source: writtenByOwner() }), icon: MessageSquare };
      }
      return { text: toAuditor() ? name : words("youSaidSo"), icon: MessageSquare };
    case "summary":
      return {
        text: memory.derived_from.length > 0 ? words("summaryOf", { count: memory.derived_from.length }) : name,
        icon: Layers,
      };
    case "external": {
      const host = ref && webHost(ref);
      return { text: host ? `${words("web")}: ${host}` : withReference, tone: "attention", icon: Globe };
    }
    case "record":
      return { text: withReference, icon: Database };
    default:
      if (memory.file) return { text: fileWords("inFile", { name: shortPath(memory.file.path) }), icon: FileText };
      return { text: withReference, icon: FileInput };
  }
}

/** An agent's word about its source is a claim, and reads as one. A quote was checked. */
export function sourceSentence({ author, author_name, source, quote, product }: Memory): string {
  if (product) return words("pastedFrom", { name: productName(product) });
  if (quote) return dotted(saidByUser(), actorName(author, author_name));
  const name = words.word("source", source.type);
  if (author === "owner") return source.type === "user" ? writtenByOwner() : name;
  if (author === "import") return source.type === "import" ? name : `${words("source.import")}: ${name}`;
  return words.or(`claim.${source.type}`, name, { agent: actorName(author, author_name) });
}

export const ruleLabel = (): Label => ({ text: words("rule"), icon: ScrollText });

export const pausedLabel = (): Label => ({ text: common("paused"), tone: "attention", icon: Pause });

/** It is paused, and resuming would not give it to anybody. */
export const resumesInVain = ({ paused, withheld }: Memory) => paused && withheld === "policy";

/** What keeps a memory from agents, besides its state. */
export function withheldLabel({ paused, withheld }: Memory, projectPaused: boolean): Label | undefined {
  if (withheld === "policy") return { text: withholding("reason.policy"), tone: "attention", icon: Lock };
  if (paused) return pausedLabel();
  if (withheld === "restricted") return { text: words("restricted"), tone: "attention", icon: EyeOff };
  if (withheld === "all_paused") return { text: words(projectPaused ? "projectPaused" : "allPaused"), icon: Pause };
  return undefined;
}
