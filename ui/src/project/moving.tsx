// What moving memories and merging projects share.
import { hasKey, isRpcError } from "../api/errors";
import { useProjects } from "../api/hooks";
import { rpc } from "../api/rpc";
import { firstLine } from "../lib/text";
import { SelectField } from "../parts/fields";
import { t } from "./movingText";
import { projectOptions } from "./names";

interface Props {
  label: string;
  except: string | undefined;
  /** Empty until one is chosen. */
  value: string;
  onChange: (project: string) => void;
}

export function DestinationField({ except, ...field }: Props) {
  const projects = useProjects();
  const isPersonal = projects.some(({ id, personal }) => personal && id === field.value);
  const others = projectOptions(projects).filter(({ value }) => value !== except);
  return (
    <SelectField
      {...field}
      autoFocus
      hint={isPersonal ? t("toPersonal") : undefined}
      options={[{ value: "", label: t("choose") }, ...others]}
    />
  );
}

/** Throws the error again, with the text of the memory that is in the way in place of its id. */
export async function nameBlockedMemory(error: unknown): Promise<never> {
  if (!isRpcError(error) || !hasKey(error, "move_blocked")) throw error;
  const { text } = await rpc("memory.get", { id: String(error.args.memory) });
  throw { ...error, args: { ...error.args, memory: t("quoted", { text: firstLine(text, 80) }) } };
}
