import { CircleAlert, CircleCheck, Info, X } from "lucide-react";
import { useEffect, useState } from "react";
import { ActionButton } from "../actions/ActionButton";
import { common } from "../i18n/common";
import { useStore } from "../lib/store";
import { Button } from "./Button";
import { currentToast, dismissToast, undoLatest } from "./toasts";

const LONG_TEXT = 60;

export function Toaster() {
  const toast = useStore(currentToast);
  const [hovered, setHovered] = useState<unknown>();
  useEffect(() => {
    if (!toast || toast.failed || hovered === toast) return;
    const timer = setTimeout(dismissToast, toast.undo || toast.text.length > LONG_TEXT ? 12_000 : 5_000);
    return () => clearTimeout(timer);
  }, [toast, hovered]);
  return (
    <div className="toaster" role="status" aria-live="polite">
      {toast && (
        <div
          className="toast"
          data-failed={toast.failed}
          onPointerEnter={() => setHovered(toast)}
          onPointerLeave={() => setHovered(undefined)}
        >
          {toast.failed ? <CircleAlert /> : toast.cancelled ? <Info /> : <CircleCheck />}
          <span className="grow">{toast.uncovered ? common("undoneBefore", { text: toast.text }) : toast.text}</span>
          {toast.undo && <ActionButton action="app.undo" run={undoLatest} />}
          <Button tone="quiet" icon={X} label={common("close")} onClick={dismissToast} />
        </div>
      )}
    </div>
  );
}
