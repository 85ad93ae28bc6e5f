import { SafeText } from "./SafeText";

/** A text exactly as a program has it. */
export function Verbatim({ text }: { text: string }) {
  return (
    <code className="verbatim">
      <SafeText text={text} />
    </code>
  );
}
