"""When something may go without a click. Each countdown needs the calendar, and as many days of running."""

from datetime import timedelta

from .view import moment

GRACE = 30
SESSION_IDLE = 30


def has_lasted(model, known, days):
    return model.now >= known.written_at + timedelta(days) and model.today - known.written_on >= days


def has_had_grace(model, end):
    return sum(day >= end.date() for day in model.days) >= GRACE


def by_date(model, memory):
    date = moment(memory.get("chosen_expiry"))
    if not date or memory["pinned"] or memory["state"] in ("archived", "pending"):
        return False
    return model.now >= date + timedelta(GRACE) and has_had_grace(model, date)


def by_retention(model, memory):
    known = model.memories[memory["id"]]
    return any(by_period(model, known, setter) for setter in (model.projects[memory["project"]], model.firm))


def by_period(model, known, project):
    if project.retention is None or model.today - project.retention_set_on < GRACE:
        return False
    # Where the service is often off, the grace after the period's end stands in for the days that it missed.
    end = known.written_at + timedelta(project.retention)
    return has_lasted(model, known, project.retention) or (model.now >= end and has_had_grace(model, end))


def by_rule(model, memory):
    project = model.projects[memory["project"]]
    if (
        memory["pinned"]
        or memory["confirmed"]
        or memory["state"] == "pending"
        or project.paused
        or model.paused
    ):
        return False
    return any(
        rule["fate"] == "delete"
        and not rule.get("ask")
        and rule.get("category") in (None, memory.get("category"))
        and has_lasted(model, model.memories[memory["id"]], rule["days"])
        for rule in project.forgetting
    )


def may_purge(model, memory):
    """`memory` is as the owner last saw it."""
    return not model.restricts(memory) and any(by(model, memory) for by in (by_date, by_retention, by_rule))


def may_end(model, session):
    return has_lasted(model, session, SESSION_IDLE)
