export const foldersOf = (path: string | undefined) => (path ?? "").split(/[\\/]/).filter(Boolean);

export const fileName = (path: string) => foldersOf(path).at(-1) ?? path;
