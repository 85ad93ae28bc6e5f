import { SelectField } from "../parts/fields";

export type PageLanguage = "en" | "de";

interface Props {
  label: string;
  value: PageLanguage;
  onChange: (language: PageLanguage) => void;
}

/** A page is for somebody else, who may not read the window's language. */
export function PageLanguageField(props: Props) {
  return (
    <SelectField<PageLanguage>
      options={[
        { value: "en", label: "English" },
        { value: "de", label: "Deutsch" },
      ]}
      autoFocus
      {...props}
    />
  );
}
