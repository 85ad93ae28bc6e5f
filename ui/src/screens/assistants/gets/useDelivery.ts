import { useQuery } from "@tanstack/react-query";
import type { ClientStanding } from "../../../api/bridge";
import { useProjects } from "../../../api/hooks";
import type { Agent, ContextItem, Memory, Project, Select } from "../../../api/protocol";
import { rpc } from "../../../api/rpc";
import { BATCH } from "../../../lib/collections";
import { resumesInVain } from "../../../memory/describe";
import type { Gathered } from "./lines";

const isFile = ({ kind }: ContextItem) => kind === "memory_file" || kind === "instruction_file";
const isProfile = ({ kind }: ContextItem) => kind === "profile";

const list = async (select: Select) => (await rpc("memory.list", { ...select, limit: BATCH })).items;

async function inOrder(ids: string[]): Promise<Memory[]> {
  const byId = new Map((ids.length > 0 ? await list({ ids }) : []).map((memory) => [memory.id, memory]));
  return ids.flatMap((id) => byId.get(id) ?? []);
}

interface Asked {
  agent: string;
  project: string;
  /** The projects that its profile is drawn from. */
  sources: string[];
  /** Missing if no session of a known client starts in the project. */
  start?: { client: string; cwd?: string };
}

async function gather({ agent, project, sources, start }: Asked) {
  const inspection = start && (await rpc("client.inspect", start));
  const shown = await rpc(
    "profile.preview",
    inspection ? { agent, client: inspection.client, cwd: inspection.folder } : { agent, project },
  );
  const reasons = new Map(shown.left_out.map(({ memory, reason }) => [memory.id, reason]));
  const [profile, leftOut, paused, files] = await Promise.all([
    inOrder(shown.memories.map(({ id }) => id)),
    inOrder([...reasons.keys()]),
    Promise.all(sources.map((source) => list({ project: source, filter: { paused: true, state: "active" } }))),
    Promise.all(
      (inspection?.items ?? []).filter(isFile).map(async (item) => ({
        item,
        memories: item.managed ? await list({ all_projects: true, filter: { source_origin: item.from } }) : [],
      })),
    ),
  ]);
  const gathered: Gathered = {
    profile,
    profileStopped: inspection?.blocked.some(isProfile) ?? false,
    files,
    withheld: [
      ...paused
        .flat()
        .map((memory) => ({ memory, reason: resumesInVain(memory) ? ("policy" as const) : ("paused" as const) })),
      ...leftOut.map((memory) => ({ memory, reason: reasons.get(memory.id) ?? "budget" })),
    ],
  };
  return { inspection, shown, gathered };
}

export type Delivery = Awaited<ReturnType<typeof gather>>;

export interface Where {
  agent: Agent;
  client: ClientStanding | undefined;
  project: Project;
  folder: string | undefined;
}

/** All that an assistant gets in a project, read in one go so that no line is in two places meanwhile. */
export function useDelivery({ agent, client, project, folder }: Where) {
  const personal = useProjects().find((one) => one.personal);
  const cwd = client?.has_folders ? folder : undefined;
  const start = client && (cwd || project.personal) ? { client: client.client, cwd } : undefined;
  const withPersonal = personal && !project.personal && agent.grant.projects.includes(personal.id);
  const asked: Asked = {
    agent: agent.id,
    project: project.id,
    sources: withPersonal ? [project.id, personal.id] : [project.id],
    start,
  };
  // The name makes the events that outdate `client.inspect` read it again.
  return useQuery({ queryKey: ["client.delivery", asked], queryFn: () => gather(asked) });
}
