"""A store with one memory of each kind that a client's model must get, or must not."""

from .desk import repository

RULE = "Always write commit messages in the imperative."
PINNED = "The warehouse is in Leipzig."
ABOUT_USER = "The user works as a backend developer."
FACT = "The staging server listens on port 8081."
IRRELEVANT = "Invoices are printed on green paper."
PAUSED = "A proxy forwards the port that the staging server listens on."
SENSITIVE = "The user has diabetes and mentioned it beside the staging server port."
ELSEWHERE = "The blog staging server listens on port 4040."
RULE_ELSEWHERE = "Always sign blog posts with a haiku."

QUESTION = "Which port does the staging server listen on?"
PROFILE = [RULE, PINNED, ABOUT_USER]
WITHHELD = [IRRELEVANT, PAUSED, SENSITIVE, ELSEWHERE, RULE_ELSEWHERE]


def found(texts, context):
    return [text for text in texts if text in context]


class Shop:
    """The repositories `shop` and `blog`, each with its project. `ids` has each memory's by its text."""

    def __init__(self, mempane):
        owner = mempane.owner()
        self.folder, self.other_folder = repository(mempane, "shop"), repository(mempane, "blog")
        for folder in (self.folder, self.other_folder):
            owner.call("project.create", name=folder.name, path=str(folder))
        texts = {
            "shop": [RULE, PINNED, FACT, IRRELEVANT, PAUSED],
            "Personal": [ABOUT_USER, SENSITIVE],
            "blog": [ELSEWHERE, RULE_ELSEWHERE],
        }
        self.ids = {text: owner.store(text, project=project) for project in texts for text in texts[project]}
        # Pinned, so that they would come with the profile too.
        owner.call("memory.pin", ids=[self.ids[text] for text in (PINNED, PAUSED, SENSITIVE, ELSEWHERE)])
        owner.call("memory.pause", ids=[self.ids[PAUSED]])
        self.owner = mempane.owner(project="shop")
