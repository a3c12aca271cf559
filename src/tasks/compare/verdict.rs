//! Decides whether contenders agree.
//!
//! A solution that has passed the rules is a *witness*: it proves that the puzzle is solvable and
//! that its value can be reached. Only a witness or the rules' own brute force shows who is wrong;
//! numbers are never put to a vote. What no witness can show ("unsolvable", an optimum, a count) is
//! agreed only if two voices say it.

use itertools::Itertools;
use serde::Serialize;

use super::testimony::Testimony;
use crate::base::text::counted;
use crate::light_up::Objective;
use crate::puzzle::{PuzzleKind, Status};

/// Whether the contenders of a comparison agree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub enum Verdict {
    /// All finished, and said the same. Two voices have made each claim that the rules cannot
    /// check.
    Agree,
    /// Two differ, or one broke the rules or failed.
    Disagree,
    /// None differ, but one did not finish, or a claim rests on one voice alone.
    #[default]
    Undecided,
}

pub(crate) struct Agreement {
    pub verdict: Verdict,
    pub disagreements: Vec<String>,
    /// What was not tested.
    pub notes: Vec<String>,
    /// The places of the testimonies that are shown to be wrong.
    pub wrong: Vec<usize>,
}

pub(crate) fn rule(
    testimonies: &[Testimony],
    puzzle: PuzzleKind,
    objective: Objective,
    is_counting: bool,
) -> Agreement {
    let goal = Goal::of(puzzle, objective);
    let evidence = Evidence::among(testimonies, goal);
    let mut wrong = Vec::new();
    let mut disagreements = Vec::new();
    let mut standing = Vec::new();
    for (place, testimony) in testimonies.iter().enumerate() {
        if let Some(refutation) = evidence.against(testimony) {
            wrong.push(place);
            disagreements.push(refutation);
        } else {
            standing.push(testimony);
        }
    }

    disagreements.extend(differences(&standing, |testimony| goal.claim(testimony)));
    disagreements.extend(differences(&standing, claimed_count));
    disagreements.extend(claims_above_a_bound(&standing, goal));
    if !disagreements.is_empty() {
        return Agreement {
            verdict: Verdict::Disagree,
            disagreements,
            notes: Vec::new(),
            wrong,
        };
    }

    let has_all_finished = standing.iter().all(|testimony| testimony.has_finished());
    standing.retain(|testimony| testimony.has_finished());
    let unconfirmed = unconfirmed_claim(&standing, goal, is_counting);
    let verdict = if has_all_finished && unconfirmed.is_none() {
        Verdict::Agree
    } else {
        Verdict::Undecided
    };
    let uncounted = standing
        .iter()
        .filter(|testimony| is_counting && gives_no_count(testimony));
    let mut notes: Vec<_> = uncounted
        .map(|Testimony { name, .. }| {
            format!("the count of {name} was not tested: it gives one solution")
        })
        .collect();
    notes.extend(unconfirmed);
    Agreement {
        verdict,
        disagreements,
        notes,
        wrong,
    }
}

/// What is asked for: a number of bulbs or flowers, and which way is better.
#[derive(Clone, Copy)]
struct Goal {
    noun: &'static str,
    objective: Objective,
}

impl Goal {
    fn of(puzzle: PuzzleKind, objective: Objective) -> Self {
        match puzzle {
            PuzzleKind::LightUp => Self {
                noun: "bulb",
                objective,
            },
            PuzzleKind::Garden => Self {
                noun: "flower",
                objective: Objective::Most,
            },
        }
    }

    /// Higher is better, and all solutions are alike without an objective.
    fn merit(self, value: usize) -> i128 {
        match self.objective {
            Objective::Any => 0,
            Objective::Most => value as i128,
            Objective::Fewest => -(value as i128),
        }
    }

    /// What a contender that has finished says, in words.
    fn claim(self, testimony: &Testimony) -> Option<String> {
        match testimony.status {
            Status::Unsolvable => Some("there is no solution".to_owned()),
            Status::Solved if self.objective == Objective::Any => {
                Some("there is a solution".to_owned())
            }
            Status::Solved => {
                let value = counted(testimony.value?, self.noun);
                Some(format!("the {} is {value}", self.objective))
            }
            _ => None,
        }
    }
}

/// What can put a contender in the wrong.
struct Evidence<'a> {
    goal: Goal,
    /// The first to give the best witness, and its value.
    best_witness: Option<(&'a str, usize)>,
    brute_force: Option<usize>,
}

impl<'a> Evidence<'a> {
    fn among(testimonies: &'a [Testimony], goal: Goal) -> Self {
        let witnesses = testimonies.iter().filter(|testimony| testimony.has_witness);
        let best_witness = witnesses
            .filter_map(|witness| Some((witness.name.as_str(), witness.value?)))
            .min_by_key(|&(_, value)| -goal.merit(value));
        let brute_force = testimonies
            .iter()
            .find(|testimony| testimony.is_brute_force && testimony.has_finished())
            .and_then(|testimony| testimony.value);
        Self {
            goal,
            best_witness,
            brute_force,
        }
    }

    fn against(&self, testimony: &Testimony) -> Option<String> {
        let name = &testimony.name;
        let reason = testimony.reason.as_deref().unwrap_or("no reason given");
        let fault = match testimony.status {
            Status::Failed => return Some(format!("{name} failed: {reason}")),
            Status::Invalid => format!("its answer breaks the rules: {reason}"),
            _ => self
                .beaten_by_the_witness(testimony)
                .or_else(|| self.above_the_brute_force(testimony))?,
        };
        Some(format!("{name} is wrong: {fault}"))
    }

    fn beaten_by_the_witness(&self, testimony: &Testimony) -> Option<String> {
        let goal = self.goal;
        let (finder, best) = self.best_witness?;
        let claim = match (testimony.status, testimony.value, testimony.bound) {
            (Status::Unsolvable, ..) => goal.claim(testimony)?,
            (Status::Solved, Some(value), _) if goal.merit(value) < goal.merit(best) => {
                goal.claim(testimony)?
            }
            (Status::Unknown, _, Some(bound)) if bound < best => {
                format!("there are at most {}", counted(bound, goal.noun))
            }
            _ => return None,
        };
        let best = counted(best, goal.noun);
        Some(format!(
            "it says that {claim}, but {finder} gave a valid solution with {best}"
        ))
    }

    /// A program gives a garden's number without a placement, so the rules cannot replay it.
    fn above_the_brute_force(&self, testimony: &Testimony) -> Option<String> {
        let most = self.brute_force?;
        if testimony.has_witness || testimony.value <= Some(most) {
            return None;
        }
        let claim = self.goal.claim(testimony)?;
        Some(format!(
            "it says that {claim}, but the brute force, which tries every placement, finds {most}"
        ))
    }
}

fn claimed_count(testimony: &Testimony) -> Option<String> {
    testimony.count.map(|count| format!("the count is {count}"))
}

fn gives_no_count(testimony: &Testimony) -> bool {
    testimony.count.is_none() && testimony.status == Status::Solved
}

/// Who says what, unless all say the same.
fn differences(
    testimonies: &[&Testimony],
    claim_of: impl Fn(&Testimony) -> Option<String>,
) -> Option<String> {
    let mut camps = Vec::<(String, Vec<&str>)>::new();
    for testimony in testimonies {
        let Some(claim) = claim_of(testimony) else {
            continue;
        };
        match camps.iter_mut().find(|(known, _)| *known == claim) {
            Some((_, names)) => names.push(&testimony.name),
            None => camps.push((claim, vec![&testimony.name])),
        }
    }
    let mut said = camps.iter().map(|(claim, names)| {
        let verb = if names.len() == 1 { "says" } else { "say" };
        format!("{} {verb} that {claim}", names.join(", "))
    });
    (camps.len() > 1).then(|| said.join("; "))
}

/// The optima that pass the bound of a contender which did not finish.
fn claims_above_a_bound(testimonies: &[&Testimony], goal: Goal) -> Vec<String> {
    let stopped = testimonies
        .iter()
        .filter(|testimony| testimony.status == Status::Unknown);
    let bounds = stopped.filter_map(|testimony| Some((testimony.bound?, &testimony.name)));
    let Some((bound, prover)) = bounds.min() else {
        return Vec::new();
    };
    let above = testimonies
        .iter()
        .filter(|testimony| testimony.value > Some(bound));
    above
        .filter_map(|testimony| {
            let name = &testimony.name;
            let claim = goal.claim(testimony)?;
            Some(format!(
                "{name} says that {claim}, but {prover} has a bound of {bound}"
            ))
        })
        .collect()
}

/// A note on a claim that the rules cannot check, and that only one voice has made.
fn unconfirmed_claim(finished: &[&Testimony], goal: Goal, is_counting: bool) -> Option<String> {
    let is_replayed = |testimony: &Testimony| {
        testimony.status == Status::Solved && goal.objective == Objective::Any
    };
    let lone_claim = lone_voice(finished)
        .filter(|testimony| !is_replayed(testimony))
        .and_then(|testimony| Some((&testimony.name, goal.claim(testimony)?)));

    let mut counters = finished.to_vec();
    counters.retain(|testimony| is_counting && !gives_no_count(testimony));
    let lone_count = lone_voice(&counters)
        .and_then(|testimony| Some((&testimony.name, claimed_count(testimony)?)));

    let (name, claim) = lone_claim.or(lone_count)?;
    Some(format!(
        "that {claim} is the word of {name} alone, and needs a second voice"
    ))
}

/// The first testimony, if no two are independent.
fn lone_voice<'a>(testimonies: &[&'a Testimony]) -> Option<&'a Testimony> {
    let mut pairs = testimonies.iter().array_combinations();
    let is_one_voice = pairs.all(|[one, other]| one.voice.overlaps(&other.voice));
    testimonies.first().copied().filter(|_| is_one_voice)
}

#[cfg(test)]
mod tests {
    use super::super::testimony::Voice;
    use super::*;

    fn says(
        name: &str,
        status: Status,
        value: usize,
        has_witness: bool,
        bound: usize,
    ) -> Testimony {
        Testimony {
            name: name.to_owned(),
            voice: Voice {
                method: name.to_owned(),
                solver: None,
            },
            solver: None,
            is_brute_force: false,
            status,
            reason: None,
            value: Some(value),
            has_witness,
            bound: Some(bound),
            count: None,
        }
    }

    fn on_a_garden(testimonies: &[Testimony]) -> (Verdict, Vec<usize>) {
        let agreement = rule(testimonies, PuzzleKind::Garden, Objective::Any, false);
        (agreement.verdict, agreement.wrong)
    }

    #[test]
    fn only_a_witness_puts_someone_in_the_wrong() {
        let five = says("a", Status::Solved, 5, true, 5);
        assert_eq!(
            on_a_garden(&[five.clone(), says("b", Status::Solved, 5, false, 5)]),
            (Verdict::Agree, vec![])
        );
        assert_eq!(
            on_a_garden(&[five.clone(), says("b", Status::Solved, 4, false, 4)]),
            (Verdict::Disagree, vec![1])
        );
        assert_eq!(
            on_a_garden(&[five, says("b", Status::Solved, 6, false, 6)]),
            (Verdict::Disagree, vec![])
        );
    }

    #[test]
    fn an_unfinished_search_still_counts_with_what_it_has() {
        let five = says("a", Status::Solved, 5, false, 5);
        assert_eq!(
            on_a_garden(&[five.clone(), says("b", Status::Unknown, 3, true, 9)]),
            (Verdict::Undecided, vec![])
        );
        assert_eq!(
            on_a_garden(&[five.clone(), says("b", Status::Unknown, 6, true, 9)]),
            (Verdict::Disagree, vec![0])
        );
        assert_eq!(
            on_a_garden(&[five, says("b", Status::Unknown, 3, true, 4)]),
            (Verdict::Disagree, vec![])
        );
    }
}
