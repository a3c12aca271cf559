//! Decides whether contenders agree.
//!
//! A solution that has passed the rules is a *witness*: it proves that the puzzle is solvable and
//! that its value can be reached. Only a witness or the rules' own brute force shows who is wrong;
//! numbers are never put to a vote. What no witness can show ("unsolvable", an optimum, a count) is
//! agreed only if two voices say it.

use itertools::Itertools;

use crate::base::text::counted;
use crate::formats::results::{Contended, Solved};
use crate::light_up::Objective;
use crate::models::Model;
use crate::puzzle::PuzzleKind;
use crate::puzzle::Status;

pub(super) const BRUTE_FORCE: &str = "brute-force";
const BUILT_IN_SOLVERS: [&str; 3] = ["varisat", "microlp", "highs"];

/// Whether the contenders of a comparison agree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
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

/// The part of an outcome that a verdict rests on. A result file has it too.
#[derive(Clone, Debug)]
pub(crate) struct Statement {
    pub name: String,
    /// The outside solver that it ran on.
    pub solver: Option<String>,
    /// The outside solver's command, whatever its short name.
    solver_command: Option<String>,
    /// The formulation, the engine without one, or the program.
    method: String,
    is_brute_force: bool,
    pub status: Status,
    reason: Option<String>,
    /// The number of bulbs or flowers.
    value: Option<usize>,
    has_witness: bool,
    bound: Option<usize>,
    count: Option<u64>,
}

impl Statement {
    pub fn of(
        Contended {
            contender,
            command,
            formulation,
            solved,
            ..
        }: &Contended,
    ) -> Self {
        let Solved {
            status,
            engine,
            model,
            solver,
            reason,
            placed,
            bound,
            counted,
            ..
        } = solved;
        let outside = solver
            .as_ref()
            .filter(|solver| !BUILT_IN_SOLVERS.contains(&solver.as_str()));
        let unnumbered = contender
            .rsplit_once(" #")
            .filter(|(_, number)| number.parse::<u32>().is_ok());
        let plain = unnumbered.map_or(contender.as_str(), |(name, _)| name);
        let has_witness = placed.bulbs.is_some() || placed.green.is_some();
        let count = counted.as_ref().and_then(|counted| counted.count);
        // A result file need not name the formulation of a built-in model.
        let built_in = model.as_ref().and_then(|name| Model::named(name).ok());
        let method = (formulation.as_deref())
            .or(built_in.as_ref().map(Model::formulation))
            .or(command.as_deref().filter(|_| outside.is_none()))
            .or(model.as_deref())
            .or(engine.as_deref());
        Self {
            name: contender.clone(),
            solver: outside.cloned(),
            solver_command: outside.map(|solver| command.as_ref().unwrap_or(solver).clone()),
            method: method.unwrap_or(plain).to_owned(),
            is_brute_force: plain == BRUTE_FORCE && has_witness && engine.is_none(),
            status: *status,
            reason: reason.clone(),
            value: placed.flowers.or(placed.bulbs.as_ref().map(Vec::len)),
            has_witness,
            bound: *bound,
            count,
        }
    }

    /// Whether one fault could mislead both.
    fn shares_voice_with(&self, other: &Self) -> bool {
        let shares_solver =
            self.solver_command.is_some() && self.solver_command == other.solver_command;
        self.method == other.method || shares_solver
    }

    fn has_finished(&self) -> bool {
        matches!(self.status, Status::Solved | Status::Unsolvable)
    }
}

pub(crate) struct Agreement {
    pub verdict: Verdict,
    pub disagreements: Vec<String>,
    /// What was not tested.
    pub notes: Vec<String>,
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
            (Status::Solved, _) if self.objective == Objective::Any => {
                Some("there is a solution".to_owned())
            }
            (Status::Solved, Some(value)) => Some(format!(
                "the {} is {}",
                self.objective,
                counted(value, self.noun)
            )),
            _ => None,
        }
    }

    /// Why `statement` is wrong by itself, or in the light of the best witness.
    fn refutation(self, statement: &Statement, witness: Option<(&str, usize)>) -> Option<String> {
        let Statement {
            name,
            status,
            reason,
            value,
            bound,
            ..
        } = statement;
        let reason = reason.as_deref().unwrap_or("no reason given");
        let claim = match (status, value, bound, witness) {
            (Status::Invalid, ..) => {
                return Some(format!(
                    "{name} is wrong: its answer breaks the rules: {reason}"
                ));
            }
            (Status::Failed, ..) => return Some(format!("{name} failed: {reason}")),
            (Status::Unsolvable, .., Some(_)) => self.claim(statement)?,
            (Status::Solved, Some(value), _, Some((_, best)))
                if self.merit(*value) < self.merit(best) =>
            {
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

pub(crate) fn rule(
    statements: &[Statement],
    puzzle: PuzzleKind,
    objective: Objective,
    is_counting: bool,
) -> Agreement {
    let goal = match puzzle {
        PuzzleKind::LightUp => Goal {
            noun: "bulb",
            objective,
        },
        PuzzleKind::Garden => Goal {
            noun: "flower",
            objective: Objective::Most,
        },
    };
    let witnesses = statements.iter().filter(|statement| statement.has_witness);
    let witness = witnesses
        .filter_map(|witness| Some((witness.name.as_str(), witness.value?)))
        .rev()
        .max_by_key(|&(_, value)| goal.merit(value));
    let truth = statements
        .iter()
        .find(|statement| statement.is_brute_force && statement.has_finished());
    let overclaim = |statement: &Statement| {
        let most = truth?.value.filter(|&most| {
            statement.status == Status::Solved
                && !statement.has_witness
                && statement.value > Some(most)
        })?;
        let (name, claim) = (&statement.name, goal.claim(statement)?);
        Some(format!(
            "{name} is wrong: it says that {claim}, but the brute force, which tries every placement, finds {most}"
        ))
    };
    let refuted = statements
        .iter()
        .enumerate()
        .filter_map(|(place, statement)| {
            Some((
                place,
                goal.refutation(statement, witness)
                    .or_else(|| overclaim(statement))?,
            ))
        });
    let (wrong, mut disagreements): (Vec<_>, Vec<_>) = refuted.unzip();

    let standing = || {
        statements
            .iter()
            .enumerate()
            .filter(|(place, _)| !wrong.contains(place))
            .map(|(_, statement)| statement)
    };
    let lowest_bound = standing()
        .filter(|statement| statement.status == Status::Unknown)
        .filter_map(|statement| Some((statement.bound?, &statement.name)))
        .min();
    let claims =
        standing().filter_map(|statement| Some((statement.name.as_str(), goal.claim(statement)?)));
    let counts = standing().filter_map(|statement| {
        Some((
            statement.name.as_str(),
            format!("the count is {}", statement.count?),
        ))
    });
    disagreements.extend(differences(claims).into_iter().chain(differences(counts)));
    if let Some((bound, prover)) = lowest_bound {
        for statement in standing()
            .filter(|statement| statement.status == Status::Solved && statement.value > Some(bound))
        {
            let claim = goal.claim(statement).unwrap_or_default();
            disagreements.push(format!(
                "{} says that {claim}, but {prover} has a bound of {bound}",
                statement.name
            ));
        }
    }
    let finished: Vec<_> = standing()
        .filter(|statement| statement.has_finished())
        .collect();
    let (uncounted, counting): (Vec<_>, Vec<_>) = finished
        .iter()
        .partition(|statement| statement.count.is_none() && statement.status == Status::Solved);
    let is_checked = |statement: &&Statement| {
        statement.status == Status::Solved && goal.objective == Objective::Any
    };
    let lone_claim = lone_voice(&finished)
        .filter(|statement| !is_checked(statement))
        .and_then(|statement| Some((statement, goal.claim(statement)?)));
    let lone_count = lone_voice(&counting)
        .filter(|_| is_counting)
        .and_then(|statement| Some((statement, format!("the count is {}", statement.count?))));
    let unconfirmed = lone_claim.or(lone_count);
    let mut notes = Vec::new();
    if disagreements.is_empty() {
        notes.extend(uncounted.iter().filter(|_| is_counting).map(|statement| {
            format!(
                "the count of {} was not tested: it gives one solution",
                statement.name
            )
        }));
        notes.extend(unconfirmed.iter().map(|(statement, claim)| {
            format!(
                "that {claim} is the word of {} alone, and needs a second voice",
                statement.name
            )
        }));
    }
    let verdict = if !disagreements.is_empty() {
        Verdict::Disagree
    } else if unconfirmed.is_some()
        || statements
            .iter()
            .any(|statement| statement.status == Status::Unknown)
    {
        Verdict::Undecided
    } else {
        Verdict::Agree
    };
    Agreement {
        verdict,
        disagreements,
        notes,
        wrong,
    }
}

/// The first statement, if no two are independent.
fn lone_voice<'a>(statements: &[&'a Statement]) -> Option<&'a Statement> {
    let is_one_voice = statements
        .iter()
        .array_combinations()
        .all(|[one, other]| one.shares_voice_with(other));
    statements.first().copied().filter(|_| is_one_voice)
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
        format!(
            "{} say{} that {claim}",
            names.join(", "),
            if names.len() == 1 { "s" } else { "" }
        )
    });
    (camps.len() > 1).then(|| said.join("; "))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn says(
        name: &str,
        status: Status,
        value: usize,
        has_witness: bool,
        bound: usize,
    ) -> Statement {
        Statement {
            name: name.to_owned(),
            method: name.to_owned(),
            solver_command: None,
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

    fn on_a_garden(statements: &[Statement]) -> (Verdict, Vec<usize>) {
        let agreement = rule(statements, PuzzleKind::Garden, Objective::Any, false);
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
