import { Button, type ButtonProps } from "../parts/Button";
import type { Run } from "./bindings";
import { absorbEchoes } from "./echo";

/** A button that each row of a list has, so no shortcut can mean it. A double click does not reach the next row's. */
export function GuardedButton({ run, ...rest }: Omit<ButtonProps, "onClick"> & { run: Run }) {
  return <Button data-action="" onClick={() => absorbEchoes(run)} {...rest} />;
}
