import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { AgentCreate, Status } from "../../../ui/src/api/protocol";
import { Client } from "./client";

export const REPOSITORY = resolve(import.meta.dirname, "../../..");

export const executable = (name: string) => resolve(REPOSITORY, process.env.MEMPANE_BIN ?? "target/debug", name);

/** The real service, on a store in a scratch folder that also serves as the user's home. */
export class Service {
  readonly folder = mkdtempSync(join(tmpdir(), "mempane-"));
  readonly home = join(this.folder, "data");
  readonly env: NodeJS.ProcessEnv;
  private readonly clients: Client[] = [];

  constructor() {
    const runtime = join(this.folder, "run");
    mkdirSync(runtime, { mode: 0o700 });
    // Nothing else is inherited, so that no token, keyring or display of the developer's is in reach.
    this.env = {
      PATH: process.env.PATH,
      HOME: this.folder,
      XDG_RUNTIME_DIR: runtime,
      MEMPANE_HOME: this.home,
      MEMPANE_KEYSTORE: "file",
    };
  }

  /** Call it before the service starts. A model is downloaded once, into the folder that all tests share. */
  shareModels() {
    const network = Object.entries(process.env).filter(([name]) => /_PROXY$|^HF_ENDPOINT$|^SSL_CERT_/i.test(name));
    Object.assign(this.env, Object.fromEntries(network), { MEMPANE_MODELS: join(REPOSITORY, "target/models") });
  }

  /** Call it before the service starts. What `work` stores is that many days old. It needs libfaketime. */
  async daysAgo<T>(days: number, work: (owner: Client) => Promise<T>): Promise<T> {
    const library = readdirSync("/usr/lib")
      .map((folder) => join("/usr/lib", folder, "faketime/libfaketimeMT.so.1"))
      .find(existsSync);
    if (!library) throw new Error("install libfaketime");
    const owner = this.owner({ LD_PRELOAD: library, DONT_FAKE_MONOTONIC: "1", FAKETIME: `-${days}d` });
    try {
      return await work(owner);
    } finally {
      owner.close();
      this.run("stop");
    }
  }

  /** Stops the service, and has the next one find the store as an upgrade from a release without rules leaves it. */
  oweRules() {
    const script = `import pathlib, sqlcipher3
store = sqlcipher3.connect("memory.db", isolation_level=None)
store.execute(f"""PRAGMA key = "x'{pathlib.Path("memory.key").read_text().strip()}'" """)
store.execute("INSERT INTO meta VALUES ('rules_owed', true)")`;
    this.run("stop");
    const PATH = `${executable("../venv/bin")}:${this.env.PATH}`;
    execFileSync("python3", ["-B", "-c", script], { cwd: this.home, env: { PATH } });
  }

  run(...args: string[]): string {
    return execFileSync(executable("mempane"), args, { env: this.env, encoding: "utf8", stdio: "pipe" });
  }

  status(): Status {
    return JSON.parse(this.run("status", "--json"));
  }

  /** If this starts the service, that has `env` too. */
  owner(env?: NodeJS.ProcessEnv): Client {
    const relay = spawn(executable("mempane"), ["rpc", "--owner"], {
      env: { ...this.env, ...env },
      stdio: ["pipe", "pipe", "ignore"],
    });
    return this.track(new Client(relay.stdout, relay.stdin));
  }

  /** Straight over the socket, as any agent would. */
  async connect(token: string, session?: string): Promise<Client> {
    const socket = connect(this.status().socket);
    const client = this.track(new Client(socket, socket));
    await client.call("hello", { token, session });
    return client;
  }

  async agent(owner: Client, name: string, projects: string[], more: Partial<AgentCreate> & { session?: string } = {}) {
    const { session, ...grant } = more;
    const { token } = await owner.call("agent.create", { name, projects, access: "write", ...grant });
    return this.connect(token, session);
  }

  stop() {
    this.clients.forEach((client) => client.close());
    try {
      this.run("stop");
    } finally {
      rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
    }
  }

  private track(client: Client) {
    this.clients.push(client);
    return client;
  }
}
