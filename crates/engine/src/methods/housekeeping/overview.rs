//! Each number is counted with the filter that comes with it, so it is exactly the rows behind it.

use chrono::TimeDelta;
use mempane_protocol::{
    ByProject, Figure, FigureName, Filter, Overview, Result, Select, Selection, State, Week,
};
use mempane_store::upkeep::{self, Routine};

use crate::{
    context::ReadContext,
    methods::{memory::list, review},
    rules::select,
};

const WEEK: TimeDelta = TimeDelta::days(7);
const WEEKS: i32 = 12;

pub fn get(cx: &ReadContext, params: ByProject) -> Result<Overview> {
    cx.require_mentions()?;
    let all = Select {
        all_projects: Some(params.project.is_none()),
        project: params.project,
        ..Default::default()
    };
    let scope = select::scope(cx, all.selection())?;
    let now = cx.now;
    let count = |filter: &Filter| {
        let mut count = 0;
        select::visit(cx, &scope, Selection { filter: Some(filter), ..all.selection() }, |_, _| count += 1)
            .map(|_| count)
    };
    let active = Filter { state: Some(State::Active), ..Default::default() };
    let figures = [
        (FigureName::Served, Filter { served: Some(true), ..Default::default() }),
        (FigureName::Expiring, Filter { expires_before: Some(now + list::EXPIRING_SOON), ..active.clone() }),
        (FigureName::Overdue, Filter { review_before: Some(now), ..active.clone() }),
        (FigureName::Paused, Filter { paused: Some(true), ..Default::default() }),
        (FigureName::Expired, Filter { state: Some(State::Expired), ..Default::default() }),
        (FigureName::LearnedThisWeek, Filter { created_after: Some(now - WEEK), ..Default::default() }),
        (FigureName::ReadThisWeek, Filter { used_after: Some(now - WEEK), ..Default::default() }),
    ];
    let week = |start, filter: Filter| Ok(Week { start, count: count(&filter)?, filter });
    let growth = (-WEEKS..0).map(|offset| now + WEEK * offset).map(|start| {
        week(
            start,
            Filter {
                created_after: Some(start),
                created_before: Some(start + WEEK).filter(|end| *end < now),
                ..Default::default()
            },
        )
    });
    let expiries = (0..WEEKS).map(|offset| now + WEEK * offset);
    let expiries = expiries.map(|start| {
        week(
            start,
            Filter { expires_after: Some(start), expires_before: Some(start + WEEK), ..active.clone() },
        )
    });
    let facets = list::facets(cx, all.clone())?;
    Ok(Overview {
        total: facets.total,
        to_review: review::list::count(cx, &scope)?,
        figures: figures
            .into_iter()
            .map(|(name, filter)| Ok(Figure { name, count: count(&filter)?, filter }))
            .collect::<Result<_>>()?,
        growth: growth.collect::<Result<_>>()?,
        expiries: expiries.collect::<Result<_>>()?,
        sources: facets.sources,
        last_review_at: upkeep::last_done(cx.db, Routine::NightlyReview)?,
    })
}
