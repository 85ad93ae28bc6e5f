import { useRef, useState } from "react";
import { change } from "../api/hooks";
import { undoOf } from "../api/undo";
import { useAbout } from "../memory/useAbout";
import { type Answer, keyOf } from "./answers";

/** A doubt that is behind the person. Without an `action`, it was skipped. */
interface Step {
  key: string;
  action?: Answer["action"];
  undo?: () => Promise<void>;
}

/** One doubt after the other, with the way back. */
export function usePass(project: string, batch: string | undefined) {
  const about = useAbout(project, batch);
  const [steps, setSteps] = useState<Step[]>([]);
  const [failure, setFailure] = useState<unknown>();
  const ahead = about.data?.doubts.filter((doubt) => !steps.some(({ key }) => key === keyOf(doubt)));

  // A doubt that arrives meanwhile must not take the place of the one that is being read.
  const [shown, setShown] = useState<string>();
  const doubt = ahead?.find((candidate) => keyOf(candidate) === shown) ?? ahead?.[0];
  if (doubt && keyOf(doubt) !== shown) setShown(keyOf(doubt));

  const busy = useRef(false);
  async function alone(work: () => unknown) {
    if (busy.current) return;
    busy.current = true;
    setFailure(undefined);
    try {
      await work();
    } catch (error) {
      setFailure(error);
    } finally {
      busy.current = false;
    }
  }

  return {
    doubt,
    steps,
    left: ahead?.length,
    error: failure ?? about.error,
    skip: () => alone(() => doubt && setSteps([...steps, { key: keyOf(doubt) }])),
    answer: ({ action, settle }: Answer) =>
      alone(async () => {
        if (!doubt) return;
        const undo = undoOf(await change("about.settle", settle));
        // An answer can settle later doubts too.
        await about.refetch();
        setSteps([...steps, { key: keyOf(doubt), action, undo }]);
      }),
    back: () =>
      alone(async () => {
        const last = steps.at(-1);
        if (!last) return;
        await last.undo?.();
        await about.refetch();
        setSteps(steps.slice(0, -1));
        setShown(last.key);
      }),
  };
}
