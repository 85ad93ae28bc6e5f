import { createContext, type ReactElement, useContext, useSyncExternalStore } from "react";
import { createStore, useStore } from "../lib/store";
import { currentToast } from "./toasts";

interface Opened {
  key: number;
  element: ReactElement;
  close: () => void;
  concealed?: boolean;
}

// Dialogs live above the screens, so no live update or lost connection can unmount a draft.
const stack = createStore<Opened[]>([]);
const DialogContext = createContext<Pick<Opened, "close" | "concealed"> & { onTop?: boolean }>({ close() {} });
let opened = 0;

/** Returns what closes it. */
export function openDialog(element: ReactElement, onClosed?: () => void) {
  // In a small window an old toast would cover the dialog's buttons.
  currentToast.set(undefined);
  const key = opened++;
  function close() {
    stack.set(stack.get().filter((dialog) => dialog.key !== key));
    onClosed?.();
  }
  stack.set([...stack.get(), { key, element, close }]);
  return close;
}

/** Takes the dialogs that are open now off the screen, or brings them back. Later ones are not affected. */
export function concealDialogs(concealed: boolean) {
  if (concealed) currentToast.set(undefined);
  stack.set(stack.get().map((dialog) => ({ ...dialog, concealed })));
}

export const anyDialogOpen = () => stack.get().some(({ concealed }) => !concealed);
export const useAnyDialogOpen = () => useSyncExternalStore(stack.subscribe, anyDialogOpen);
export const closeAllDialogs = () => stack.get().forEach(({ close }) => close());
export const useOwnDialog = () => useContext(DialogContext);
export const useCloseDialog = () => useOwnDialog().close;

export function DialogHost() {
  const dialogs = useStore(stack);
  return dialogs.map((dialog) => (
    <DialogContext key={dialog.key} value={{ ...dialog, onTop: dialog === dialogs.at(-1) }}>
      {dialog.element}
    </DialogContext>
  ));
}
