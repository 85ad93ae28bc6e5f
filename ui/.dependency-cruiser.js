/** @type {import("dependency-cruiser").IConfiguration} */
export default {
  forbidden: [
    {
      name: "screen-imports-screen",
      comment: "What two screens need belongs in a shared folder.",
      severity: "error",
      from: { path: "^ui/src/screens/([^/]+)/" },
      to: { path: "^ui/src/screens/", pathNot: "^ui/src/screens/$1/" },
    },
    {
      name: "shared-imports-screen",
      comment: "Only the shell composes screens.",
      severity: "error",
      from: { pathNot: "^ui/src/(screens|shell)/" },
      to: { path: "^ui/src/screens/" },
    },
    {
      name: "imports-shell",
      comment: "The shell knows every screen, so importing it would get round the other rules.",
      severity: "error",
      from: { pathNot: "^ui/src/(shell/|main\\.tsx$)" },
      to: { path: "^ui/src/shell/" },
    },
    { name: "cycle", severity: "error", from: {}, to: { circular: true } },
  ],
  options: { includeOnly: "^ui/src/", tsPreCompilationDeps: true },
};
