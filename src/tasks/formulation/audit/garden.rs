//! The audit of a garden's model.
//!
//! A placement is illegal exactly if a site has both colours, or a colour has too many or too few
//! doses, so the formula is solved with each of those. Then its decisions are fixed to each legal
//! placement. The best objective that it then reaches is the placement's *credit*, which must equal
//! the flowers that grow by the rules.
//!
//! There are two decisions for each site, in reading order: green, and then red.

use itertools::Itertools;

use super::auditor::{Auditor, Fixing};
use super::placements::to_try;
use super::result::Exactness;
use super::symmetries::Symmetry;
use crate::base::finding::Stop;
use crate::base::text::counted;
use crate::formula::{Backend, Formula, Probe};
use crate::garden::rules::{grow, verify};
use crate::garden::{Garden, Placement};
use crate::models::Model;
use crate::puzzle::Answer;

/// What is asked for a placement's credit.
pub(super) enum Subject<'a> {
    Formula(&'a mut Probe),
    /// A model that is a series of formulas.
    SubModels(&'a Model),
}

pub(super) fn audit(
    auditor: &mut Auditor,
    garden: &Garden,
    mut subject: Subject,
) -> Result<(), Stop> {
    if let Subject::Formula(probe) = &subject
        && let Some(placement) = allowed_illegal_placement(auditor, garden, probe.formula())?
    {
        let Err(broken_rule) = verify(garden, &placement, None) else {
            let cause = "its solution ignores the constraints that were added";
            return Err(Stop::Failed(cause.to_owned()));
        };
        let fault = format!("it allows an illegal placement: {broken_rule}");
        auditor.convict(Exactness::Loose, as_answer(garden, &placement), fault);
        return Ok(());
    }

    for placement in to_try(garden, &auditor.backend.budget)? {
        if !auditor.take_try() {
            return Ok(());
        }
        let tried = try_placement(auditor, garden, &mut subject, placement);
        if tried.is_err() && auditor.result.fault.is_none() {
            auditor.result.tried -= 1;
        }
        tried?;
        match auditor.result.verdict {
            Exactness::Loose => return Ok(()),
            // Otherwise it is tried further, since a later placement may show that it is loose too.
            Exactness::Tight if !auditor.depth.explains => return Ok(()),
            _ => {}
        }
    }
    match auditor.result.verdict {
        Exactness::Unknown => auditor.acquit(),
        _ => Ok(()),
    }
}

/// Sets a placement's credit against its flowers, and records any fault.
fn try_placement(
    auditor: &mut Auditor,
    garden: &Garden,
    subject: &mut Subject,
    placement: Placement,
) -> Result<(), Stop> {
    let flowers = grow(garden, &placement).flowers();
    let twins = twins(garden, &placement, &auditor.symmetries);
    let (credit, witness) = best_credit(garden, subject, &twins, auditor.backend)?;

    let due = flowers as i64;
    if credit > Some(due) {
        if let Subject::Formula(probe) = subject
            && !auditor.confirms(probe, &decisions(garden, witness), Some(due + 1))?
        {
            return Ok(());
        }
        auditor.convict(
            Exactness::Loose,
            as_answer(garden, witness),
            miscredit(credit, flowers),
        );
    } else if credit < Some(due) && auditor.result.verdict != Exactness::Tight {
        auditor.require_lost(|backend| {
            Ok(best_credit(garden, subject, &twins, backend)?.0 < Some(due))
        })?;
        auditor.convict(
            Exactness::Tight,
            as_answer(garden, witness),
            miscredit(credit, flowers),
        );
        if let Subject::Formula(probe) = subject {
            let fixings = twins.iter().map(|twin| fixing(garden, twin)).collect_vec();
            auditor.blame(probe.formula(), &fixings, Some(due))?;
        }
    }
    Ok(())
}

/// The placement, and those that may stand for it: its images, and with as many green doses as red
/// their colour swaps. All grow the same flowers, so a model may keep any one.
fn twins(garden: &Garden, placement: &Placement, symmetries: &[Symmetry]) -> Vec<Placement> {
    let mut twins = Vec::new();
    for symmetry in symmetries {
        let green = symmetry.image(&placement.green);
        let red = symmetry.image(&placement.red);
        twins.push((green.clone(), red.clone()));
        if garden.greens == garden.reds {
            twins.push((red, green));
        }
    }
    let distinct = twins.into_iter().unique();
    distinct
        .map(|(green, red)| Placement { green, red })
        .collect()
}

/// The best credit of any twin, and that twin. `None`, for a placement that is not allowed, is less
/// than any credit.
fn best_credit<'a>(
    garden: &Garden,
    subject: &mut Subject,
    twins: &'a [Placement],
    backend: &mut Backend,
) -> Result<(Option<i64>, &'a Placement), Stop> {
    let mut best = (None, &twins[0]);
    for twin in twins {
        let credit = match subject {
            Subject::Formula(probe) => {
                let solution = probe.best(&fixing(garden, twin), None, backend)?;
                solution.map(|solution| solution.value)
            }
            Subject::SubModels(model) => model.credit(garden, twin, backend)?,
        };
        if credit > best.0 {
            best = (credit, twin);
        }
    }
    Ok(best)
}

fn miscredit(credit: Option<i64>, flowers: usize) -> String {
    let Some(credit) = credit else {
        return "it does not allow a legal placement".to_owned();
    };
    let flowers = counted(flowers, "flower");
    format!("it credits {credit} to a placement that grows {flowers}")
}

fn as_answer(garden: &Garden, placement: &Placement) -> Answer {
    Answer::Placement {
        green: garden.size.cells(&placement.green),
        red: garden.size.cells(&placement.red),
        flowers: None,
    }
}

fn decisions(garden: &Garden, placement: &Placement) -> Vec<bool> {
    let at = |site| [placement.green.contains(site), placement.red.contains(site)];
    garden.sites.iter().flat_map(at).collect()
}

fn fixing(garden: &Garden, placement: &Placement) -> Fixing {
    decisions(garden, placement)
        .into_iter()
        .enumerate()
        .collect()
}

/// One way to be illegal: at most `most` of these decisions have the value given.
struct Illegality {
    decisions: Fixing,
    most: usize,
}

fn illegalities(garden: &Garden) -> Vec<Illegality> {
    let sites = garden.sites.len();
    let both_colours = |site| Illegality {
        decisions: vec![(2 * site, false), (2 * site + 1, false)],
        most: 0,
    };
    let mut all = (0..sites).map(both_colours).collect_vec();
    for (colour, doses) in [garden.greens, garden.reds].into_iter().enumerate() {
        let every_site = |value| (0..sites).map(|site| (2 * site + colour, value)).collect();
        let too_few = Illegality {
            decisions: every_site(true),
            most: doses - 1,
        };
        let too_many = Illegality {
            decisions: every_site(false),
            most: sites - doses - 1,
        };
        all.extend([too_few, too_many]);
    }
    all
}

fn allowed_illegal_placement(
    auditor: &mut Auditor,
    garden: &Garden,
    formula: &Formula,
) -> Result<Option<Placement>, Stop> {
    for Illegality { decisions, most } in illegalities(garden) {
        let mut question = formula.clone();
        question.forget_objective();
        question.limit(&decisions, most);
        let mut probe = Probe::new(question);
        if let Some(allowed) = probe.best(&[], None, auditor.backend)?
            && auditor.confirms(&mut probe, &allowed.decisions, None)?
        {
            return Ok(Some(garden.placement(&allowed.decisions)));
        }
    }
    Ok(None)
}
