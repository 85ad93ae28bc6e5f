import io
import json
import zipfile

from support import wait_until


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as writer:
        for name, content in files.items():
            writer.writestr(name, content)
    return archive.getvalue()


def json_lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def counts(report):
    """The outcomes that occurred, with `errors` for what could not be read."""
    found = {outcome: report[outcome] for outcome in ["stored", "duplicate", "held", "refused"]}
    return {name: count for name, count in (found | {"errors": len(report["errors"])}).items() if count}


def skips(report):
    """Each as (file, line, why)."""
    assert report["skipped"] == len(report["skips"])
    return [(skip["file"], skip["line"], skip["error"]["key"]) for skip in report["skips"]]


def finished(owner, batch):
    def report():
        status = owner.call("import.status", id=batch)
        return status if status["state"] != "running" else None

    return wait_until(report)


class Importer:
    def __init__(self, mempane, owner, folder):
        self.mempane, self.owner, self.folder = mempane, owner, folder
        self._projects = 0

    def save(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def run(self, path, project="shop", **options):
        started = self.owner.call("import.start", path=str(path), project=project, **options)
        return finished(self.owner, started["id"])

    def paste(self, text):
        return finished(self.owner, self.owner.call("import.start", text=text, project="shop")["id"])

    def memories(self, project="shop"):
        """In the order in which they arrived."""
        return self.mempane.owner().pages("memory.list", project=project, sort="oldest")

    def texts(self, project="shop"):
        return [memory["text"] for memory in self.memories(project)]

    def alone(self, name, content, **options):
        """Imports one file into a project of its own, and returns the report and the memories."""
        self._projects += 1
        project = f"project {self._projects}"
        self.mempane.owner().call("project.create", name=project, purpose="Support", legal_basis="Contract")
        return self.run(self.save(name, content), project, **options), self.memories(project)

    def split(self, name, content):
        """The texts that one file gives."""
        return [memory["text"] for memory in self.alone(name, content)[1]]
