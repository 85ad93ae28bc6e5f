import { CloudOff } from "lucide-react";
import { useRpc } from "../api/hooks";
import type { Elsewhere, Memory } from "../api/protocol";
import { BATCH } from "../lib/collections";
import { useAbout } from "../memory/useAbout";
import { Notice } from "../parts/Notice";
import { forgetMessage, Message } from "./Message";
import { productName } from "./names";
import { t } from "./text";

/** More lines would push the button that copies them out of view. */
const UNFOLDED = 3;

/** For an erasure: it is the last moment at which the words for a message are known. */
export function StillThere({ ids }: { ids: string[] }) {
  const listed = useRpc("memory.list", ids.length > 0 ? { ids: ids.slice(0, BATCH), limit: BATCH } : undefined);
  const pasted = listed.data?.items.filter(({ product }) => product) ?? [];
  return [...new Set(pasted.map(({ project }) => project))].map((project) => (
    <InProject key={project} project={project} memories={pasted.filter((memory) => memory.project === project)} />
  ));
}

/** The product has a line as it gave it, and no longer has one that it was told to forget. */
function wordsThere({ product, to_forget, to_correct }: Elsewhere, memory: Memory): string[] {
  if (memory.product !== product) return [];
  const before = [...to_forget, ...to_correct.map(({ before }) => before)].find(({ id }) => id === memory.id);
  if (before) return [before.text];
  return memory.state === "archived" || memory.state === "superseded" ? [] : [memory.text];
}

function InProject({ project, memories }: { project: string; memories: Memory[] }) {
  return useAbout(project).data?.products.map((elsewhere) => {
    const { product } = elsewhere;
    const texts = memories.flatMap((memory) => wordsThere(elsewhere, memory));
    const title = t("stillHas", { name: productName(product), count: texts.length });
    return (
      texts.length > 0 && (
        <Notice key={product} tone="attention" icon={CloudOff} title={title}>
          <Message product={product} text={forgetMessage(texts)} folded={texts.length > UNFOLDED} />
        </Notice>
      )
    );
  });
}
