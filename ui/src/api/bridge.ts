// Everything that the window asks of the Tauri shell.
import { invoke } from "@tauri-apps/api/core";
import { listen } from "@tauri-apps/api/event";
import type { AgentCreate, Event, FoundFile, Methods, Role, RpcError } from "./protocol";

export type Method = keyof Methods;
export type Params<M extends Method> = Methods[M]["params"];
export type Reply<M extends Method> = Methods[M]["reply"];
export type ExportMethod = "memory.export" | "audit.export";

export type Connection =
  | { state: "connecting" }
  | { state: "connected"; role: Role }
  | { state: "down"; error: RpcError; passphrase?: boolean };

export type ShellText = Record<
  "open" | "review" | "pauseAll" | "resumeAll" | "quit" | "heldTitle" | "heldBody",
  string
>;

/** What connecting sets up besides Mempane's tools. */
export type ClientOptions = Record<"hooks" | "allow_tools" | "deny_rules" | "files", boolean>;

/** An MCP client that Mempane can set up, and how it stands on this computer. */
export interface ClientStanding {
  client: string;
  label: string;
  /** That of its settings. */
  folder: string;
  installed: boolean;
  connected: boolean;
  has_folders: boolean;
  agent: string | null;
  offers: ClientOptions;
  /** What is set up now. Until it is connected, all that it offers. */
  chosen: ClientOptions;
}

export interface ClientSetup {
  grant: AgentCreate;
  options: ClientOptions;
}

/** The lines that change in one of a client's files. */
export interface FileChange {
  path: string;
  removed: string[];
  added: string[];
  backup: string | null;
}

interface ShellEvents {
  connection: Connection;
  "service-event": Event;
  navigate: string;
  "tauri://drag-enter": { paths: string[] };
  "tauri://drag-drop": { paths: string[] };
  "tauri://drag-leave": null;
}

export function onShellEvent<E extends keyof ShellEvents>(name: E, handle: (payload: ShellEvents[E]) => void) {
  return listen<ShellEvents[E]>(name, (event) => handle(event.payload));
}

export const shell = {
  call: <M extends Method>(method: M, params: Params<M>) => invoke<Reply<M>>("rpc", { method, params }),
  connection: () => invoke<Connection>("connection"),
  pickFolder: () => invoke<string | null>("pick_folder"),
  openSource: (file: string) => invoke<null>("open_source", { file }),
  clients: () => invoke<ClientStanding[]>("clients"),
  connectClient: (client: string, setup: ClientSetup | undefined, dryRun: boolean) =>
    invoke<{ files: FileChange[]; managed: FoundFile[] }>("connect_client", { client, ...setup, dryRun }),
  pickFile: () => invoke<string | null>("pick_file"),
  saveFile: (name: string, content: string) => invoke<string | null>("save_file", { name, content }),
  saveExport: <M extends ExportMethod>(name: string, method: M, params: Params<M>) =>
    invoke<{ path: string; entries: number } | null>("save_export", { name, method, params }),
  recoveryKey: () => invoke<string>("recovery_key"),
  recover: (key: string) => invoke<null>("recover", { key }),
  unlock: (passphrase: string) => invoke<null>("unlock", { passphrase }),
  autostart: (enabled?: boolean) => invoke<boolean>("autostart", { enabled }),
  quit: () => invoke<null>("quit"),
  setText: (text: ShellText) => invoke<null>("set_shell_text", { text }),
};
