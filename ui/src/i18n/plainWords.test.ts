import i18next from "i18next";
import { expect, test } from "vitest";

/** What somebody who has never programmed reads. Project settings and the privacy desk are for those who know more. */
const ON_THEIR_PATH = import.meta.glob(
  [
    "../{actions,activity,agent,doubts,files,memory,parts,products,profile,project,shell}/**/{text,*Text,lifetime}.ts",
    "../screens/{about,activity,assistants,import,memories,review,settings,welcome}/**/{text,*Text}.ts",
    "./{common,rules}.ts",
  ],
  { eager: true },
);

const UNKNOWN = {
  en: /\b(agents?|tokens?|grant(s|ed)?|revoke[ds]?|procedures?|held|govern\w*|recall\w*|MCP|housekeeping|kinds?|references?|revisions?|committed|JSON|legal basis|systems? of record|controller|socket|BERT)\b/i,
  de: /(agent(en)?\b|\b(tokens?|widerruf\w*|vorgehen|zurückgehalten\w*|MCP|revision|eingecheckt|JSON|rechtsgrundlage|führende[nms]? system|verantwortlicher|socket|BERT)\b)/i,
};

/** A value that is filled in, and a file's ending, are no words. */
const prose = (text: string) => text.replace(/{{.*?}}|\.json\b/g, "");

test.for(["en", "de"] as const)("the everyday places use no jargon: %s", (language) => {
  expect(Object.keys(ON_THEIR_PATH).length).toBeGreaterThan(25);
  const texts = Object.entries(i18next.getDataByLanguage(language) ?? {}).flatMap(([catalogue, entries]) =>
    Object.entries(entries).map(([key, text]) => ({ catalogue, key, text })),
  );
  // Keys under `technical.` are for details that fold away, or for whoever sets up a program of their own.
  const found = texts.filter(({ key, text }) => !key.startsWith("technical.") && UNKNOWN[language].test(prose(text)));
  expect(found).toEqual([]);
});
