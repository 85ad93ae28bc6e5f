import { expect, test } from "vitest";
import type { Project } from "../api/protocol";
import { distinctName } from "./names";

test.each([
  [
    ["/w/x/api", "/w/y/api"],
    ["api (x)", "api (y)"],
  ],
  [
    ["/a/src/api", "/b/src/api"],
    ["api (a/src)", "api (b/src)"],
  ],
  [
    ["C:\\x\\api", undefined],
    ["api (x)", "api"],
  ],
  [["/w/x/api"], ["api"]],
])("projects in %j are called %j", (paths, names) => {
  const projects = paths.map((path, index) => ({ id: String(index), name: "api", path }) as Project);
  expect(projects.map((project) => distinctName(project, projects))).toEqual(names);
});
