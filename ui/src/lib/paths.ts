export const foldersOf = (path: string | undefined) => (path ?? "").split(/[\\/]/).filter(Boolean);

export const fileName = (path: string) => foldersOf(path).at(-1) ?? path;

/** With its folder, because many files share a name. */
export const shortPath = (path: string) => foldersOf(path).slice(-2).join("/");
