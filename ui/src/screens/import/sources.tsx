// The ways to say what to import. Each leads to the preview.
import { shell } from "../../api/bridge";
import { openDialog } from "../../parts/dialogs";
import { DiscoverDialog } from "./DiscoverDialog";
import { previewImport } from "./ImportDialog";
import { PasteDialog } from "./PasteDialog";

const previewPicked = (path: string | null) => path && previewImport([{ path }]);

export const importActions = {
  "import.discover": () => openDialog(<DiscoverDialog />),
  "import.file": () => shell.pickFile().then(previewPicked),
  "import.folder": () => shell.pickFolder().then(previewPicked),
  "import.paste": () => openDialog(<PasteDialog />),
};
