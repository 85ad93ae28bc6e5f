import { type QueryKey, skipToken, useInfiniteQuery, useQuery } from "@tanstack/react-query";
import type { Method, Params, Reply } from "./bridge";
import { cache, refresh } from "./cache";
import { previousUnlessErased } from "./erasures";
import type { FileChange, Project } from "./protocol";
import { rpc, rpcInTurn } from "./rpc";

const isOnShow = (key: QueryKey) => cache.getQueryData(key) !== undefined;

/** A read that follows the service's events. Without `params` it asks nothing. */
export function useRpc<M extends Method>(method: M, params: Params<M> | undefined, { keepPrevious = false } = {}) {
  return useQuery<Reply<M>>({
    queryKey: [method, params],
    queryFn: params ? ({ queryKey }) => rpc(method, params, { background: isOnShow(queryKey) }) : skipToken,
    placeholderData: keepPrevious && params ? previousUnlessErased : undefined,
  });
}

type Paged = "review.list" | "audit.list" | "session.list";

/** A live read of a list that is paged by cursor. */
export function usePagedRpc<M extends Paged>(method: M, params: Params<M>) {
  const query = useInfiniteQuery({
    queryKey: [method, params, "pages"],
    queryFn: ({ pageParam }) => rpc(method, { ...params, cursor: pageParam }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.cursor,
  });
  const pages = query.data?.pages;
  return {
    first: pages?.[0],
    items: (pages ?? []).flatMap<Reply<M>["items"][number]>((page) => page.items),
    error: query.error,
    loadMore() {
      if (query.hasNextPage && !query.isFetching && !query.isError) void query.fetchNextPage();
    },
  };
}

/** A call that changes something. It asks before it changes a file of instructions, unless that was `shown`. */
export async function change<M extends Method>(method: M, params: Params<M>, shown?: FileChange[]): Promise<Reply<M>> {
  try {
    return await rpcInTurn(method, params, shown);
  } finally {
    refresh();
  }
}

export function useProjects(): Project[] {
  return useRpc("project.list", {}).data?.items ?? [];
}

export function useProject(id: string | undefined): Project | undefined {
  return useProjects().find((project) => project.id === id);
}
