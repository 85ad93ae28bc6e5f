def tidy(owner, **params):
    """Runs the nightly review, and returns the action for each memory."""
    actions = owner.call("rules.run", project="shop", **params)["actions"]
    return {memory: done["action"] for done in actions for memory in done["memories"]}


def due(owner, rule=None):
    """The review items for what has fallen due, or those of them that have this reason."""
    items = [item for item in owner.pages("review.list") if item["type"] == "due"]
    return [item for item in items if rule in [None, *(reason["rule"] for reason in item["reasons"])]]
