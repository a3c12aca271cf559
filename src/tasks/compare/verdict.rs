//! Decides whether contenders agree.
//!
//! A solution that has passed the rules is a *witness*: it proves that the puzzle is solvable and
//! that its value can be reached. Only a witness shows who is wrong; numbers are never put to a vote.

use itertools::Itertools;

use crate::base::error::counted;
use crate::light_up::Objective;
use crate::puzzle::PuzzleKind;
use crate::puzzle::Status;
use crate::solve::Outcome;

/// Whether the contenders of a comparison agree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// All finished, and said the same.
    Agree,
    /// Two differ, or one broke the rules or failed.
    Disagree,
    /// None differ, but one did not finish.
    #[default]
    Undecided,
}

/// The part of an outcome that a verdict rests on. A result file has it too.
#[derive(Clone, Debug)]
pub(crate) struct Statement {
    pub name: String,
    pub status: Status,
    pub reason: Option<String>,
    /// The number of bulbs or flowers.
    pub value: Option<usize>,
    pub has_witness: bool,
    pub bound: Option<usize>,
    pub count: Option<u64>,
}

impl Statement {
    pub fn of(name: &str, outcome: &Outcome) -> Self {
        Self {
            name: name.to_owned(),
            status: outcome.status,
            reason: outcome.reason.clone(),
            value: outcome.flowers().or(outcome.bulb_indexes().map(<[usize]>::len)),
            has_witness: outcome.bulb_indexes().is_some() || outcome.placement().is_some(),
            bound: outcome.bound,
            count: outcome.count.and_then(crate::solve::Count::found),
        }
    }
}

pub(crate) struct Agreement {
    pub verdict: Verdict,
    pub disagreements: Vec<String>,
    /// The places of the statements that are shown to be wrong.
    pub wrong: Vec<usize>,
}

/// What is asked for: a number of bulbs or flowers, and which way is better.
#[derive(Clone, Copy)]
struct Goal {
    noun: &'static str,
    objective: Objective,
}

impl Goal {
    /// Higher is better, and all solutions are alike without an objective.
    fn merit(self, value: usize) -> i128 {
        match self.objective {
            Objective::Any => 0,
            Objective::Most => value as i128,
            Objective::Fewest => -(value as i128),
        }
    }

    fn claim(self, statement: &Statement) -> Option<String> {
        match (statement.status, statement.value) {
            (Status::Unsolvable, _) => Some("there is no solution".to_owned()),
            (Status::Solved, _) if self.objective == Objective::Any => Some("there is a solution".to_owned()),
            (Status::Solved, Some(value)) => Some(format!("the {} is {}", self.objective, counted(value, self.noun))),
            _ => None,
        }
    }

    /// Why `statement` is wrong by itself, or in the light of the best witness.
    fn refutation(self, statement: &Statement, witness: Option<(&str, usize)>) -> Option<String> {
        let Statement { name, status, reason, value, bound, .. } = statement;
        let reason = reason.as_deref().unwrap_or("no reason given");
        let claim = match (status, value, bound, witness) {
            (Status::Invalid, ..) => return Some(format!("{name} is wrong: its answer breaks the rules: {reason}")),
            (Status::Failed, ..) => return Some(format!("{name} failed: {reason}")),
            (Status::Unsolvable, .., Some(_)) => self.claim(statement)?,
            (Status::Solved, Some(value), _, Some((_, best))) if self.merit(*value) < self.merit(best) => {
                self.claim(statement)?
            }
            (Status::Unknown, _, Some(bound), Some((_, best))) if *bound < best => {
                format!("there are at most {}", counted(*bound, self.noun))
            }
            _ => return None,
        };
        let (finder, best) = witness?;
        Some(format!(
            "{name} is wrong: it says that {claim}, but {finder} gave a valid solution with {}",
            counted(best, self.noun)
        ))
    }
}

pub(crate) fn rule(statements: &[Statement], puzzle: PuzzleKind, objective: Objective) -> Agreement {
    let goal = match puzzle {
        PuzzleKind::LightUp => Goal { noun: "bulb", objective },
        PuzzleKind::Garden => Goal { noun: "flower", objective: Objective::Most },
    };
    let witnesses = statements.iter().filter(|statement| statement.has_witness);
    let witness = witnesses
        .filter_map(|witness| Some((witness.name.as_str(), witness.value?)))
        .rev()
        .max_by_key(|&(_, value)| goal.merit(value));
    let refuted = statements
        .iter()
        .enumerate()
        .filter_map(|(place, statement)| Some((place, goal.refutation(statement, witness)?)));
    let (wrong, mut disagreements): (Vec<_>, Vec<_>) = refuted.unzip();

    let standing =
        || statements.iter().enumerate().filter(|(place, _)| !wrong.contains(place)).map(|(_, statement)| statement);
    let lowest_bound = standing()
        .filter(|statement| statement.status == Status::Unknown)
        .filter_map(|statement| Some((statement.bound?, &statement.name)))
        .min();
    let claims = standing().filter_map(|statement| Some((statement.name.as_str(), goal.claim(statement)?)));
    let counts = standing()
        .filter_map(|statement| Some((statement.name.as_str(), format!("the count is {}", statement.count?))));
    disagreements.extend(differences(claims).into_iter().chain(differences(counts)));
    if let Some((bound, prover)) = lowest_bound {
        for statement in
            standing().filter(|statement| statement.status == Status::Solved && statement.value > Some(bound))
        {
            let claim = goal.claim(statement).unwrap_or_default();
            disagreements.push(format!("{} says that {claim}, but {prover} has a bound of {bound}", statement.name));
        }
    }
    let verdict = if !disagreements.is_empty() {
        Verdict::Disagree
    } else if statements.iter().any(|statement| statement.status == Status::Unknown) {
        Verdict::Undecided
    } else {
        Verdict::Agree
    };
    Agreement { verdict, disagreements, wrong }
}

/// Who says what, unless all say the same.
fn differences<'a>(claims: impl Iterator<Item = (&'a str, String)>) -> Option<String> {
    let mut camps = Vec::<(String, Vec<&str>)>::new();
    for (name, claim) in claims {
        match camps.iter_mut().find(|(known, _)| *known == claim) {
            Some((_, names)) => names.push(name),
            None => camps.push((claim, vec![name])),
        }
    }
    let mut said = camps.iter().map(|(claim, names)| {
        format!("{} say{} that {claim}", names.join(", "), if names.len() == 1 { "s" } else { "" })
    });
    (camps.len() > 1).then(|| said.join("; "))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn says(name: &str, status: Status, value: usize, has_witness: bool, bound: usize) -> Statement {
        Statement {
            name: name.to_owned(),
            status,
            reason: None,
            value: Some(value),
            has_witness,
            bound: Some(bound),
            count: None,
        }
    }

    fn on_a_garden(statements: &[Statement]) -> (Verdict, Vec<usize>) {
        let agreement = rule(statements, PuzzleKind::Garden, Objective::Any);
        (agreement.verdict, agreement.wrong)
    }

    #[test]
    fn only_a_witness_puts_someone_in_the_wrong() {
        let five = says("a", Status::Solved, 5, true, 5);
        assert_eq!(on_a_garden(&[five.clone(), says("b", Status::Solved, 5, false, 5)]), (Verdict::Agree, vec![]));
        assert_eq!(on_a_garden(&[five.clone(), says("b", Status::Solved, 4, false, 4)]), (Verdict::Disagree, vec![1]));
        assert_eq!(on_a_garden(&[five, says("b", Status::Solved, 6, false, 6)]), (Verdict::Disagree, vec![]));
    }

    #[test]
    fn an_unfinished_search_still_counts_with_what_it_has() {
        let five = says("a", Status::Solved, 5, false, 5);
        assert_eq!(on_a_garden(&[five.clone(), says("b", Status::Unknown, 3, true, 9)]), (Verdict::Undecided, vec![]));
        assert_eq!(on_a_garden(&[five.clone(), says("b", Status::Unknown, 6, true, 9)]), (Verdict::Disagree, vec![0]));
        assert_eq!(on_a_garden(&[five, says("b", Status::Unknown, 3, true, 4)]), (Verdict::Disagree, vec![]));
    }
}
