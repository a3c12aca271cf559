//! The audit of a garden's model.
//!
//! A placement is illegal exactly if a site has both colours, or a colour has too many or too few
//! doses, so the formula is solved with each of those. Then its decisions are fixed to each legal
//! placement, and the best objective is set against the flowers that grow by the rules.

use itertools::Itertools;
use rand::seq::{IndexedRandom, SliceRandom};

use super::result::{AuditResult, Depth, Exactness};
use crate::base::finding::Stop;
use crate::base::random::seeded;
use crate::base::text::counted;
use crate::formula::{Backend, Formula, Probe};
use crate::garden::rules::{grow, placements, verify};
use crate::garden::{Garden, Placement, native};
use crate::models::Model;
use crate::puzzle::Answer;

/// Past this many placements they are drawn at random, and an audit never ends in `exact`.
const MOST_LISTED: f64 = 1e6;

/// `probe` is the model's formula, if it is one.
pub(super) fn audit(
    result: &mut AuditResult,
    garden: &Garden,
    model: &Model,
    mut probe: Option<&mut Probe>,
    depth: Depth,
    backend: &mut Backend,
) -> Result<(), Stop> {
    let shown = |Placement { green, red }: &Placement| Answer::Placement {
        green: garden.size.cells(green),
        red: garden.size.cells(red),
        flowers: None,
    };
    if let Some(probe) = &probe
        && let Some(placement) = illegal_placement(result, garden, probe.formula(), backend)?
    {
        let Err(broken_rule) = verify(garden, &placement, None) else {
            return Err(Stop::Failed(
                "its solution ignores the constraints that were added".to_owned(),
            ));
        };
        result.convict(
            Exactness::Loose,
            shown(&placement),
            format!("it allows an illegal placement: {broken_rule}"),
        );
        return Ok(());
    }

    let mut is_whole = placements(garden) <= MOST_LISTED;
    for placement in to_try(garden, backend)? {
        if result.tried == depth.most_tries {
            is_whole = false;
            break;
        }
        result.tried += 1;
        // When G = R the colour swap grows the same, and may stand in for a placement.
        let swap = (garden.greens == garden.reds).then(|| Placement {
            green: placement.red.clone(),
            red: placement.green.clone(),
        });
        let twins = [Some(&placement), swap.as_ref()]
            .into_iter()
            .flatten()
            .collect_vec();
        let settings = twins
            .iter()
            .map(|twin| decisions(garden, twin))
            .collect_vec();
        let (mut credited, mut witness) = (None, &placement);
        for (&twin, fixed) in twins.iter().zip(&settings) {
            let credit = match &mut probe {
                Some(probe) => probe.best(fixed, None, backend)?.map(|best| best.value),
                None => model.credit(garden, twin, backend)?,
            };
            if credit > credited {
                (credited, witness) = (credit, twin);
            }
        }
        let grown = grow(garden, &placement).flowers();
        let fault = || match credited {
            Some(credit) => format!(
                "it credits {credit} to a placement that grows {}",
                counted(grown, "flower")
            ),
            None => "it does not allow a legal placement".to_owned(),
        };
        if credited > Some(grown as i64) {
            let chosen = decisions(garden, witness)
                .into_iter()
                .map(|(_, value)| value)
                .collect_vec();
            if let Some(probe) = &mut probe
                && !probe.confirms(&chosen, Some(grown as i64 + 1), backend)?
            {
                result.is_in_doubt = true;
                continue;
            }
            result.guilty.clear();
            result.convict(Exactness::Loose, shown(witness), fault());
            return Ok(());
        } else if credited < Some(grown as i64) && result.verdict != Exactness::Tight {
            result.convict(Exactness::Tight, shown(witness), fault());
            // The audit goes on, since a later placement may show that it is loose as well.
            if let Some(probe) = probe.as_ref().filter(|_| depth.explains) {
                result.blame(probe.formula(), &settings, Some(grown as i64), backend)?;
            }
        }
    }
    if is_whole && result.verdict == Exactness::Unknown {
        result.acquit()
    } else {
        Ok(())
    }
}

fn decisions(garden: &Garden, Placement { green, red }: &Placement) -> Vec<(usize, bool)> {
    garden
        .sites
        .iter()
        .flat_map(|site| [green.contains(site), red.contains(site)])
        .enumerate()
        .collect()
}

fn illegal_placement(
    result: &mut AuditResult,
    garden: &Garden,
    formula: &Formula,
    backend: &mut Backend,
) -> Result<Option<Placement>, Stop> {
    let sites = garden.sites.len();
    let both = (0..sites).map(|site| (vec![(2 * site, false), (2 * site + 1, false)], 0));
    let miscounts = [garden.greens, garden.reds]
        .into_iter()
        .enumerate()
        .flat_map(|(colour, doses)| {
            let all = |value| {
                (0..sites)
                    .map(|site| (2 * site + colour, value))
                    .collect_vec()
            };
            [(all(true), doses - 1), (all(false), sites - doses - 1)]
        });
    for (decisions, most) in both.chain(miscounts) {
        let mut question = formula.clone();
        question.forget_objective();
        question.limit(&decisions, most);
        let mut probe = Probe::new(question);
        let Some(allowed) = probe.best(&[], None, backend)? else {
            continue;
        };
        if probe.confirms(&allowed.decisions, None, backend)? {
            return Ok(Some(garden.placement(&allowed.decisions)));
        }
        result.is_in_doubt = true;
    }
    Ok(None)
}

/// All placements but the colour swaps, with an optimal one first; or if there are too many,
/// endless random ones.
fn to_try<'a>(
    garden: &'a Garden,
    backend: &Backend,
) -> Result<Box<dyn Iterator<Item = Placement> + 'a>, Stop> {
    let mut rng = seeded(0, 0);
    if placements(garden) > MOST_LISTED {
        return Ok(Box::new(std::iter::repeat_with(move || {
            let mut used = garden
                .sites
                .sample(&mut rng, garden.greens + garden.reds)
                .copied()
                .collect_vec();
            used.shuffle(&mut rng);
            let [green, red] = [&used[..garden.greens], &used[garden.greens..]]
                .map(|sites| sites.iter().copied().sorted().collect());
            Placement { green, red }
        })));
    }
    let mut all = Vec::new();
    for green in garden.sites.iter().copied().combinations(garden.greens) {
        backend.budget.check()?;
        let reds = garden
            .sites
            .iter()
            .copied()
            .filter(|site| !green.contains(site))
            .combinations(garden.reds);
        let reds = reds.filter(|red| garden.greens != garden.reds || green[0] < red[0]);
        all.extend(reds.map(|red| Placement {
            green: green.clone(),
            red,
        }));
    }
    all.shuffle(&mut rng);
    let best = native::solve(garden, 1, &backend.budget).complete()?.best;
    if let Some(place) =
        best.and_then(|(_, best)| all.iter().position(|placement| *placement == best))
    {
        all.swap(0, place);
    }
    Ok(Box::new(all.into_iter()))
}
