import { reveal } from "../lib/text";

export function LineChanges({ removed, added }: { removed: string[]; added: string[] }) {
  return (
    <code className="line-changes">
      {removed.map((line, index) => (
        <del key={index}>- {reveal(line)}</del>
      ))}
      {added.map((line, index) => (
        <ins key={index}>+ {reveal(line)}</ins>
      ))}
    </code>
  );
}
