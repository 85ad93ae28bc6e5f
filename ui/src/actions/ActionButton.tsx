import { Button, type ButtonProps } from "../parts/Button";
import { type Run, useActions, useMayUse } from "./bindings";
import { absorbEchoes } from "./echo";
import { chordName } from "./keys";
import { type ActionId, actionName, actions, shortActionName } from "./table";

export function Keys({ chord }: { chord: string | undefined }) {
  return chord ? <kbd aria-hidden>{chordName(chord)}</kbd> : null;
}

interface Props extends Omit<ButtonProps, "onClick"> {
  action: ActionId;
  run: Run;
  iconOnly?: boolean;
  /** For a button whose key another one on the screen has taken. */
  hideKeys?: boolean;
}

/** A button from the action table. While it is shown, its shortcut and its palette entry work too. */
export function ActionButton({ action, run, iconOnly, hideKeys, children, ...rest }: Props) {
  useActions({ [action]: !rest.disabled && run });
  const { keys, icon, danger } = actions[action];
  const chord = hideKeys ? undefined : keys?.[0];
  if (!useMayUse(action)) return null;
  const onClick = () => absorbEchoes(run);
  const shared = { "data-action": action, onClick, tone: danger ? ("danger" as const) : undefined };
  if (iconOnly) return <Button {...shared} icon={icon} label={actionName(action)} {...rest} />;
  return (
    <Button {...shared} icon={chord ? undefined : icon} {...rest}>
      {children ?? shortActionName(action)}
      <Keys chord={chord} />
    </Button>
  );
}
