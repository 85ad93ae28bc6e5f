"""A firm: an officer's computer, the employees', and a folder that they share."""

import json


def set_policy(mempane, controller=None, **rules):
    """In one step, as device management does it."""
    lines = [f"{name} = {json.dumps(value)}" for name, value in rules.items()]
    lines += [
        "[controller]",
        *(f"{name} = {json.dumps(value)}" for name, value in (controller or {}).items()),
    ]
    draft = mempane.policy.with_suffix(".new")
    draft.write_text("\n".join(lines) + "\n")
    draft.replace(mempane.policy)


def saved(file, folder):
    """The path of a reply's file, in that folder."""
    path = folder / file["name"]
    path.write_text(file["content"])
    return path


def opened(owner, request, folder, **params):
    """Takes an officer's request, and returns its id on this computer."""
    return owner.call("firm.open", path=str(saved(request["file"], folder)), **params)["id"]


def answered(owner, request, folder, again=None, **choices):
    """Looks at an officer's request and answers it, into the folder."""
    waiting = opened(owner, request, folder, again=again)
    preview = owner.call("firm.show", id=waiting, **choices)["preview"]
    answer = owner.call("firm.answer", id=waiting, expect=preview, **choices)
    return answer | {"path": saved(answer["file"], folder)}


class Firm:
    def __init__(self, new_mempane, folder):
        self._new_mempane, self.folder = new_mempane, folder
        self.officer = new_mempane()
        self.key = self.officer.run("office", "init").stdout.strip()
        self.office = self.officer.owner()

    def computer(self, name, **rules):
        """It follows the policy, and has the project `shop`."""
        mempane = self._new_mempane()
        set_policy(mempane, office_key=self.key, **rules)
        mempane.owner().call("policy.update", computer_name=name)
        mempane.owner().call("project.create", name="shop", purpose="Support", legal_basis="Contract")
        return mempane

    def ask(self, kind, person="Ada Quenby", **params):
        return self.office.call("office.ask", type=kind, subject=person, **params)

    def report(self, mempane):
        return saved(mempane.owner().call("policy.report")["file"], self.folder)

    def answer(self, mempane, request, **choices):
        return answered(mempane.owner(), request, self.folder, **choices)

    def collect(self, **params):
        return self.office.call("office.collect", folder=str(self.folder), **{"accept_new": True} | params)

    def computers(self):
        return {computer["name"]: computer for computer in self.office.call("office.get")["computers"]}
