import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

export async function until<T>(what: string, probe: () => Promise<T>, timeout = 15_000): Promise<NonNullable<T>> {
  const deadline = Date.now() + timeout;
  let cause: unknown;
  while (Date.now() < deadline) {
    const found = await probe().catch((error: unknown) => void (cause = error));
    if (found) return found;
    await sleep(40);
  }
  throw new Error(`Timed out waiting for ${what}`, { cause });
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function request<T>(method: string, url: string, body?: object): Promise<T> {
  const response = await fetch(url, {
    method,
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(45_000),
  });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
  return value;
}

export interface Session {
  send<T>(method: "GET" | "POST", path: string, body?: object): Promise<T>;
  end(): Promise<void>;
}

/** Starts the app under WebKit's driver, on a display and a session bus of its own. `$TMPDIR/display` names the display. */
export async function startSession(binary: string, env: NodeJS.ProcessEnv): Promise<Session> {
  const port = await freePort();
  const start = `echo "$DISPLAY $XAUTHORITY" > "$TMPDIR/display" && exec WebKitWebDriver --port=${port}`;
  const driver = spawn("xvfb-run", ["-a", "-s", "-screen 0 1400x900x24", "dbus-run-session", "--", "sh", "-c", start], {
    env: { ...env, TAURI_WEBVIEW_AUTOMATION: "true", NO_AT_BRIDGE: "1" },
    stdio: "ignore",
    detached: true,
  });
  await once(driver, "spawn");
  const exited = once(driver, "exit");
  async function stopDriver() {
    if (driver.pid && driver.exitCode === null) process.kill(-driver.pid, "SIGTERM");
    await exited;
  }

  try {
    const base = `http://127.0.0.1:${port}`;
    await until("the driver", () => request("GET", `${base}/status`));
    const capabilities = { alwaysMatch: { "webkitgtk:browserOptions": { binary } } };
    const { sessionId } = await request<{ sessionId: string }>("POST", `${base}/session`, { capabilities });
    return {
      send: (method, path, body) => request(method, `${base}/session/${sessionId}${path}`, body),
      end: stopDriver,
    };
  } catch (error) {
    await stopDriver();
    throw error;
  }
}
