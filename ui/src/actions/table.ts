import {
  Archive,
  ArchiveRestore,
  ArrowLeftRight,
  BadgeCheck,
  BadgeX,
  BrushCleaning,
  CalendarClock,
  Check,
  CheckCheck,
  CircleStop,
  ClipboardList,
  ClipboardPaste,
  Copy,
  Download,
  Eraser,
  FileInput,
  FileText,
  FlaskConical,
  FolderInput,
  FolderPlus,
  FolderSymlink,
  Keyboard,
  ListChecks,
  Lock,
  type LucideIcon,
  Merge,
  MessageCircleQuestion,
  MonitorDown,
  Pause,
  Pencil,
  Pin,
  PinOff,
  Play,
  Plug,
  Plus,
  Power,
  RefreshCw,
  RotateCcw,
  ScanSearch,
  Search,
  ShieldCheck,
  ShieldOff,
  SlidersHorizontal,
  Split,
  Tag,
  Trash2,
  Undo2,
  Unplug,
  UserPlus,
  UserX,
  Waypoints,
  X,
} from "lucide-react";
import { t } from "./text";

export interface Action {
  /** Such as `e`, `mod+k` or `shift+ArrowDown`. The first is the one shown. */
  keys?: string[];
  icon?: LucideIcon;
  /** It changes something, so auditors do not get it. */
  writes?: true;
  danger?: true;
  /** It repeats while its key is held, and is left out of the palette. */
  moves?: true;
}

const DELETE = ["Delete", "mod+Backspace"];

/** Every action. One is available while a screen binds it, with `useAction`, `ActionButton` or `ActionMenu`. */
const table = {
  "app.palette": { keys: ["mod+k"], icon: Search },
  "app.help": { keys: ["?", "F1"], icon: Keyboard },
  "app.undo": { keys: ["mod+z"], icon: Undo2, writes: true },
  "app.pauseAll": { icon: Pause, writes: true },
  "app.resumeAll": { icon: Play, writes: true },
  "app.lock": { keys: ["mod+l"], icon: Lock, writes: true },
  "app.quit": { keys: ["mod+q"], icon: Power },

  "list.next": { keys: ["ArrowDown", "j"], moves: true },
  "list.previous": { keys: ["ArrowUp", "k"], moves: true },
  "list.pageDown": { keys: ["PageDown"], moves: true },
  "list.pageUp": { keys: ["PageUp"], moves: true },
  "list.first": { keys: ["Home"], moves: true },
  "list.last": { keys: ["End"], moves: true },
  "list.extendDown": { keys: ["shift+ArrowDown"], moves: true, writes: true },
  "list.extendUp": { keys: ["shift+ArrowUp"], moves: true, writes: true },
  "list.selectAll": { keys: ["mod+a"], icon: ListChecks, writes: true },
  "list.clear": { keys: ["Escape"], icon: X, writes: true },

  "memory.search": { keys: ["/", "mod+f"], icon: Search },
  "memory.add": { keys: ["n"], icon: Plus, writes: true },
  "memory.correct": { keys: ["e"], icon: Pencil, writes: true },
  "memory.pause": { keys: ["p"], icon: Pause, writes: true },
  "memory.resume": { keys: ["p"], icon: Play, writes: true },
  "memory.confirm": { keys: ["c"], icon: BadgeCheck, writes: true },
  "memory.unconfirm": { keys: ["shift+c"], icon: BadgeX, writes: true },
  "memory.renew": { keys: ["r"], icon: RotateCcw, writes: true },
  "memory.pin": { keys: ["i"], icon: Pin, writes: true },
  "memory.unpin": { keys: ["i"], icon: PinOff, writes: true },
  "memory.expiry": { keys: ["x"], icon: CalendarClock, writes: true },
  "memory.archive": { icon: Archive, writes: true },
  "memory.unarchive": { icon: ArchiveRestore, writes: true },
  "memory.cleanUp": { keys: ["t"], icon: Waypoints },
  "memory.copyId": { icon: Copy },
  "memory.export": { icon: Download },
  "memory.delete": { keys: DELETE, icon: Trash2, writes: true, danger: true },

  "project.create": { keys: ["shift+n"], icon: FolderPlus, writes: true },
  "project.sample": { icon: FlaskConical, writes: true },
  "project.pause": { keys: ["shift+p"], icon: Pause, writes: true },
  "project.resume": { keys: ["shift+p"], icon: Play, writes: true },
  "project.settings": { icon: SlidersHorizontal },
  "project.rename": { keys: ["F2"], icon: Pencil, writes: true },
  "project.link": { icon: FolderSymlink, writes: true },
  "project.recheck": { icon: ScanSearch, writes: true },
  "project.tidy": { icon: BrushCleaning, writes: true },
  "project.reset": { icon: Eraser, writes: true, danger: true },
  "project.delete": { icon: Trash2, writes: true, danger: true },

  "review.approve": { keys: ["a"], icon: Check, writes: true },
  "review.edit": { keys: ["e"], icon: Pencil, writes: true },
  "review.keep_both": { keys: ["b"], icon: CheckCheck, writes: true },
  "review.archive": { keys: ["v"], icon: Archive, writes: true },
  "review.reject": { keys: ["r"], icon: X, writes: true },
  "review.approveArchive": { keys: ["v"], icon: Archive, writes: true },
  "review.keep": { keys: ["a"], icon: Check, writes: true },
  "review.delete": { keys: ["r", ...DELETE], icon: Trash2, writes: true, danger: true },
  "review.keepNew": { keys: ["a"], icon: Check, writes: true },
  "review.keepOld": { keys: ["r"], icon: Undo2, writes: true },
  "review.bothTrue": { keys: ["b"], icon: CheckCheck, writes: true },
  "review.keepInForce": { keys: ["a"], icon: Check, writes: true },
  "review.swap": { keys: ["r"], icon: ArrowLeftRight, writes: true },
  "review.leave": { keys: ["a"], icon: Check, writes: true },
  "review.tickAll": { keys: ["x"], icon: ListChecks, writes: true },
  "review.tickNone": { keys: ["x"], icon: X, writes: true },
  "review.merge": { keys: ["a"], icon: Merge, writes: true },

  "person.search": { keys: ["/", "mod+f"], icon: Search },
  "person.add": { keys: ["n"], icon: UserPlus, writes: true },
  "person.edit": { keys: ["e"], icon: Pencil, writes: true },
  "person.tag": { keys: ["t"], icon: Tag, writes: true },
  "person.request": { icon: ClipboardList, writes: true },
  "person.merge": { icon: Merge, writes: true },
  "person.split": { icon: Split, writes: true },
  "person.report": { keys: ["a"], icon: FileText },
  "person.erase": { keys: DELETE, icon: UserX, writes: true, danger: true },

  "request.add": { keys: ["n"], icon: ClipboardList, writes: true },
  "request.edit": { keys: ["e"], icon: Pencil, writes: true },

  "findings.exportPage": { icon: Download },
  "findings.exportJson": { icon: Download },

  "activity.verify": { icon: ShieldCheck },
  "activity.exportCsv": { icon: Download },
  "activity.exportJson": { icon: Download },

  "agent.create": { icon: Plug, writes: true },
  "agent.edit": { keys: ["e"], icon: Pencil, writes: true },
  "agent.pause": { keys: ["p"], icon: Pause, writes: true },
  "agent.resume": { keys: ["p"], icon: Play, writes: true },
  "agent.revoke": { keys: DELETE, icon: ShieldOff, writes: true, danger: true },
  "agent.disconnect": { icon: Unplug, writes: true, danger: true },

  "session.close": { keys: ["c"], icon: CircleStop, writes: true },
  "session.erase": { keys: DELETE, icon: Trash2, writes: true, danger: true },

  "import.discover": { icon: MonitorDown, writes: true },
  "import.file": { keys: ["mod+o"], icon: FileInput, writes: true },
  "import.folder": { icon: FolderInput, writes: true },
  "import.paste": { icon: ClipboardPaste, writes: true },
  "import.again": { icon: RefreshCw, writes: true },
  "import.undo": { keys: DELETE, icon: Undo2, writes: true, danger: true },

  "recall.preview": { icon: MessageCircleQuestion, writes: true },
  "recall.ask": { keys: ["/"], icon: Search },
  "check.add": { keys: ["s"], icon: ListChecks, writes: true },
  "check.run": { keys: ["r"], icon: Play, writes: true },
  "check.remove": { keys: DELETE, icon: Trash2, writes: true, danger: true },
} satisfies Partial<Record<Parameters<typeof t>[0], Action>>;

export type ActionId = keyof typeof table;
export const actions: Record<ActionId, Action> = table;

export const actionName = (id: ActionId) => t(id);
export const shortActionName = (id: ActionId) => t.or(`${id}.short`, t(id));
export const actionGroup = (id: ActionId) => t.word("group", id.slice(0, id.indexOf(".")));
