// An officer's firm: the employees' computers, and a folder that they share.
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { NamedFile } from "../../../ui/src/api/protocol";
import { Service } from "./service";

type Employee = Awaited<ReturnType<Firm["computer"]>>;

export class Firm {
  readonly folder: string;
  private readonly services: Service[] = [];

  constructor(officer: Service) {
    this.folder = join(officer.folder, "shared");
    mkdirSync(this.folder);
  }

  stop = () => this.services.forEach((service) => service.stop());

  save({ name, content }: NamedFile): string {
    writeFileSync(join(this.folder, name), content);
    return join(this.folder, name);
  }

  /** It has the project "shop" with these memories, and has reported. */
  async computer(name: string, policy: string | undefined, texts: string[] = [], assistants: string[] = []) {
    const service = new Service();
    this.services.push(service);
    if (policy !== undefined) writeFileSync((service.env.MEMPANE_POLICY = join(service.folder, "policy.toml")), policy);
    const owner = service.owner();
    await owner.call("policy.update", { computer_name: name });
    const { id: project } = await owner.call("project.create", {
      name: "shop",
      purpose: "Support",
      legal_basis: "Contract",
    });
    for (const text of texts)
      await owner.call("memory.write", { project, text, subjects: [{ external_id: "C-7", name: "Ada Quenby" }] });
    for (const name of assistants) await owner.call("agent.create", { name, projects: [project], access: "write" });
    const report = () => void service.run("policy", "report", "-o", join(this.folder, `${name}.txt`));
    report();
    return {
      service,
      report,
      /** It is about the one person on record here. */
      answer: (request: string) => {
        const [{ id }] = JSON.parse(service.run("person", "list", "--json")).items;
        service.run("request", "answer", request, "--person", id, "--yes", "-o", this.folder);
      },
      /** Stops it and keeps a copy of its store. What is returned puts that copy in the store's place. */
      snapshot() {
        const [store, copy] = [join(service.home, "memory.db"), join(service.folder, "copy.db")];
        service.run("stop");
        copyFileSync(store, copy);
        return () => {
          service.run("stop");
          copyFileSync(copy, store);
        };
      },
    };
  }

  /** Has the officer collect a report, and then one from a store that an older copy has replaced. */
  async rollBack({ service, snapshot, report }: Employee, collect: () => Promise<unknown>) {
    const restore = snapshot();
    await service.owner().call("memory.write", { project: "shop", text: "The kiln is electric." });
    report();
    await collect();
    restore();
    report();
    await collect();
  }
}

const FOLLOWING = [
  "Accounts 1",
  "Accounts 2",
  "Design studio",
  "Front desk",
  "Purchasing",
  "Sales 1",
  "Sales 2",
  "Support 1",
  "Support 2",
];

/** A dozen computers, of which one has no policy and one a log that departs. */
export async function stageDozen(firm: Firm, officer: Service) {
  const owner = officer.owner();
  const policy = `office_key = "${(await owner.call("office.init", {})).key}"\n`;
  const collect = () => owner.call("office.collect", { folder: firm.folder, accept_new: true });
  const computers = [];
  for (const [index, name] of [...FOLLOWING, "Warehouse"].entries()) {
    const texts = index % 3 === 0 ? [`Ada Quenby ordered ${index + 2} vases.`] : [];
    computers.push(await firm.computer(name, policy, texts, ["Claude Desktop", "Cursor"].slice(0, 1 + (index % 2))));
  }
  await firm.computer("Workshop", undefined, [], ["Claude Desktop"]);
  await firm.rollBack(
    await firm.computer("Marketing", policy, ["Ada Quenby reads the newsletter."], ["Claude Desktop", "Cursor"]),
    collect,
  );
  return computers;
}
