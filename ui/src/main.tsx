import "./styles/index.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { runShortcut } from "./actions/bindings";
import { guardAgainstEchoes } from "./actions/echo";
import { onShellEvent } from "./api/bridge";
import { cache } from "./api/cache";
import { followService } from "./api/connection";
import { askOwner } from "./api/fileConsent";
import { askToChange } from "./files/AskDialog";
import { setLanguage } from "./i18n/catalogue";
import { navigate } from "./navigation/route";
import { App } from "./shell/App";

setLanguage("system");
void followService();
void onShellEvent("navigate", (screen) => screen === "review" && navigate({ screen }));
askOwner.set(askToChange);
guardAgainstEchoes();
window.addEventListener("keydown", runShortcut);

// The web view's own menu offers Back and Reload, which would lose a draft. Text keeps its Copy and Paste.
window.addEventListener("contextmenu", (event) => {
  const inField = event.target instanceof Element && event.target.closest("input, textarea");
  if (!inField && window.getSelection()?.isCollapsed) event.preventDefault();
});

const root = document.getElementById("root");
if (root) {
  createRoot(root).render(
    <StrictMode>
      <QueryClientProvider client={cache}>
        <App />
      </QueryClientProvider>
    </StrictMode>,
  );
}
