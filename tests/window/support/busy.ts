import type { Service } from "./service";
import { until } from "./webdriver";

const WORDS = "parcel ledger harbour invoice timber orchard signal cabinet meadow lantern furnace".split(" ");

const longText = (n: number) =>
  Array.from({ length: 1600 }, (_, place) => `${WORDS[(n + place * place) % WORDS.length]}${n % 97}`).join(" ");

/** Each takes many seconds. */
const BATCHES = 3;

/** Queues more for the writer than a test lasts, so that a job of the window waits. The function returned cancels it. */
export async function occupyWriter(service: Service) {
  const watcher = service.owner();
  const { id: project } = await watcher.call("project.create", { name: "bulk" });
  const items = Array.from({ length: 1000 }, (_, n) => ({ text: `${n}: ${longText(n)}`.slice(0, 15_000) }));
  const ended = Promise.allSettled(
    Array.from({ length: BATCHES }, () => service.owner().call("memory.write_many", { project, items })),
  );
  const batches = await until("the batches to get under way", async () => {
    const jobs = (await watcher.call("job.list", {})).items.filter(({ method }) => method === "memory.write_many");
    return jobs.length === BATCHES && jobs.some(({ progress }) => progress > 0) ? jobs : undefined;
  });
  return async () => {
    // One may have finished.
    await Promise.allSettled(batches.map(({ id }) => watcher.call("job.cancel", { id })));
    await ended;
  };
}
