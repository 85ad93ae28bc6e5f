"""A firm's policy comes, changes and goes."""

from support.firm import set_policy

from . import step


@step(2)
def change_the_policy(world, dice):
    model = world.model
    word, days = dice.pick(["crate", "cellar", None, None]), dice.pick([None, None, 20, 60])
    rules = {"blocked_words": [word] if word else []} | ({"retention_days": days} if days else {})
    # The clock stands still, so the file's size tells that it has changed.
    set_policy(world.mempane, controller={"name": "F" * 40 * world.number}, **rules)
    world.note(f"policy {rules}")
    world.do("policy.get")
    if days and (model.firm.retention is None or days < model.firm.retention):
        model.firm.retention_set_on = model.today
    model.blocked_word, model.firm.retention = word, days
