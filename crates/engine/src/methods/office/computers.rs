//! The computers whose keys the officer has accepted.

use mempane_domain::{ComputerContent, ComputerRow, is_same_label};
use mempane_protocol::{
    Action, Chain, ChainMark, ChainStanding, Computer, OfficeUpdate, PolicyInForce, PolicyStanding, Result,
    StatusReport, errors,
};
use mempane_store::office;

use crate::{
    context::{ReadContext, WriteContext, audit},
    rules::own_keys,
};

pub fn marks(chain: &Chain) -> Vec<ChainMark> {
    chain.earlier.iter().chain([&chain.head]).cloned().collect()
}

/// Whether a later chain has each of these rows that the log's retention has not dropped.
pub fn continues(later: &Chain, vouched: &[ChainMark]) -> bool {
    let own = marks(later);
    vouched.iter().all(|mark| mark.seq < later.start.seq || *mark == later.start || own.contains(mark))
}

/// `None` for a report that is known already, or older than one that is.
pub fn with_report(known: &ComputerContent, status: &StatusReport) -> Option<ComputerContent> {
    let (head, last) = (&status.chain.head, &known.status.chain);
    let is_pruned_by_now = head.seq <= last.start.seq && status.made_at < known.status.made_at;
    if [&known.vouched, &known.given_up, &marks(last)].iter().any(|seen| seen.contains(head))
        || is_pruned_by_now
    {
        return None;
    }
    let departs = known.departs || !continues(&status.chain, &known.vouched);
    let vouched = if departs { known.vouched.clone() } else { marks(&status.chain) };
    Some(ComputerContent { status: status.clone(), vouched, departs, given_up: known.given_up.clone() })
}

pub fn save(cx: &WriteContext, computer: &ComputerRow, code: &'static str) -> Result<()> {
    office::save_computer(cx.db, computer, &cx.screen(computer.content.clone())?)?;
    audit::entry(Action::Firm).code(code).target(&computer.fingerprint).log(cx)
}

/// What a computer's policy is compared with.
struct Wanted {
    office_key: String,
    /// That of the policy on the officer's computer, if it has one with their key.
    digest: Option<String>,
}

impl Wanted {
    fn standing(&self, policy: Option<&PolicyInForce>) -> PolicyStanding {
        match policy {
            None => PolicyStanding::Missing,
            Some(policy) if !policy.readable => PolicyStanding::Unreadable,
            Some(policy) if policy.office_key.as_ref() != Some(&self.office_key) => PolicyStanding::Differs,
            Some(policy) if self.digest.is_some() && policy.digest != self.digest => PolicyStanding::Differs,
            Some(_) => PolicyStanding::Follows,
        }
    }
}

/// Those that need the officer come first.
pub fn present_all(cx: &ReadContext, rows: Vec<ComputerRow>) -> Result<Vec<Computer>> {
    let office_key = own_keys::of_office(cx)?.signing.public().text();
    let directory = cx.directory()?;
    let own_policy = directory.firm.policy().filter(|policy| policy.office_key.as_ref() == Some(&office_key));
    let wanted = Wanted { digest: own_policy.map(mempane_firm::policy::digest), office_key };
    let present = |ComputerRow { fingerprint, accepted_at, retired_at, content }| Computer {
        fingerprint,
        name: content.status.computer.clone(),
        accepted_at,
        retired: retired_at.is_some(),
        policy: wanted.standing(content.status.policy.as_ref()),
        chain: match (content.departs, content.status.chain.intact) {
            (true, _) => ChainStanding::Departs,
            (false, false) => ChainStanding::Broken,
            (false, true) => ChainStanding::Intact,
        },
        status: content.status,
    };
    let mut computers: Vec<_> = rows.into_iter().map(present).collect();
    computers.sort_by_key(|computer| {
        let is_fine = computer.policy == PolicyStanding::Follows && computer.chain == ChainStanding::Intact;
        (computer.retired, is_fine, computer.name.to_lowercase())
    });
    Ok(computers)
}

pub fn update(cx: &WriteContext, params: OfficeUpdate) -> Result<Computer> {
    let mut fitting = office::computers(cx.db)?;
    let named = params.computer.trim();
    fitting.retain(|own| own.fingerprint == named || is_same_label(&own.content.status.computer, named));
    if fitting.len() > 1 {
        return Err(errors::computer_name_ambiguous());
    }
    let mut computer = fitting.pop().ok_or_else(errors::no_such_computer)?;
    if let Some(retired) = params.retired {
        computer.retired_at = retired.then(|| computer.retired_at.unwrap_or(cx.now));
        save(cx, &computer, if retired { "computer_retired" } else { "computer_in_use" })?;
    }
    if params.accept_chain == Some(true) {
        let ComputerContent { status, vouched, departs, given_up } = &mut computer.content;
        let earlier = std::mem::replace(vouched, marks(&status.chain));
        given_up.extend(earlier.into_iter().filter(|mark| !vouched.contains(mark)));
        *departs = false;
        save(cx, &computer, "chain_accepted")?;
    }
    Ok(present_all(cx, vec![computer])?.remove(0))
}
