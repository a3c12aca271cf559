//! The results of a sweep, gathered by puzzle.
//!
//! Verdicts are worked out afresh, which also sets separate runs against each other.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::summary::{Gap, Standing, Summary};
use crate::base::error::Error;
use crate::base::text::printable;
use crate::formats::results::{About, Compared, Envelope, Shard, Source, VERSION};
use crate::light_up::Objective;
use crate::puzzle::{PuzzleKind, Status};
use crate::tasks::compare::Testimony;
use crate::tasks::compare::Verdict;
use crate::tasks::compare::verdict::rule;

const OBJECTIVES: [Objective; 3] = [Objective::Any, Objective::Fewest, Objective::Most];

/// One question: a puzzle at its place in the input, with an objective and a limit for counting.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Question {
    origin: Source,
    id: String,
    objective: usize,
    limit: Option<u64>,
}

#[derive(Debug)]
struct Answers {
    puzzle: PuzzleKind,
    /// Whether any file called it a disagreement.
    is_disputed: bool,
    statements: Vec<Testimony>,
    /// One for each statement that is not a repeat.
    runs: Vec<Run>,
}

#[derive(Debug)]
struct Run {
    /// Of its statement.
    place: usize,
    seconds: f64,
    limit: Option<f64>,
    /// Its CPU seconds, variables and constraints.
    figures: [Option<f64>; 3],
}

/// The merged results of many comparisons, such as the shards of one run.
#[derive(Debug, Default)]
pub struct Sweep {
    questions: BTreeMap<Question, Answers>,
    /// The contenders, each with any outside solver, in the order in which they first appear.
    names: Vec<(String, Option<String>)>,
    shards: BTreeSet<Shard>,
    /// For each input that was split into shards, the indexes that have a line.
    indexes: BTreeMap<String, BTreeSet<u64>>,
    repeated: BTreeMap<Shard, usize>,
    unreadable: usize,
}

impl Sweep {
    /// A sweep without results.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes one line of a result file.
    pub(super) fn add(&mut self, line: &str) -> Result<(), Error> {
        let malformed = |error: serde_json::Error| {
            let cause = error.to_string();
            let cause = cause
                .rsplit_once(" at line ")
                .map_or(cause.as_str(), |(cause, _)| cause);
            Error::input(format!(
                "this is not a line of `compare --json`: {}",
                printable(cause)
            ))
        };
        let envelope: Envelope = serde_json::from_str(line).map_err(malformed)?;
        if !(1..=VERSION).contains(&envelope.version) {
            return Err(Error::input(format!(
                "the result has version {}, but this release reads only {VERSION}",
                envelope.version
            )));
        }
        let shard = envelope.shard.unwrap_or_default();
        if !(1..=shard.of).contains(&shard.index) {
            return Err(Error::input(format!(
                "there is no shard {}/{}",
                shard.index, shard.of
            )));
        }
        self.shards.extend(envelope.shard);
        if let Some(Source { name, index, .. }) = envelope.source.filter(|_| shard.of > 1) {
            self.indexes.entry(name).or_default().insert(index);
        }
        if envelope.error.is_some() {
            self.unreadable += 1;
            return Ok(());
        }
        self.add_compared(serde_json::from_str(line).map_err(malformed)?, shard);
        Ok(())
    }

    fn add_compared(
        &mut self,
        About {
            puzzle,
            source,
            id,
            body: compared,
            ..
        }: About<Compared>,
        shard: Shard,
    ) {
        let named = compared
            .results
            .first()
            .and_then(|result| result.solved.objective.as_deref());
        let objective = OBJECTIVES
            .iter()
            .position(|known| Some(known.to_string().as_str()) == named)
            .unwrap_or(0);
        let question = Question {
            origin: source,
            id,
            objective,
            limit: compared.limit,
        };
        let blank = || Answers {
            puzzle,
            is_disputed: false,
            statements: Vec::new(),
            runs: Vec::new(),
        };
        let answers = self.questions.entry(question).or_insert_with(blank);
        answers.is_disputed |= compared.verdict == Verdict::Disagree.to_string();
        let runs_before = answers.runs.len();
        for result in &compared.results {
            let (statement, seconds) = (Testimony::of(result), result.solved.seconds);
            let name = (statement.name.clone(), statement.solver.clone());
            if !self.names.contains(&name) {
                self.names.push(name.clone());
            }
            if answers
                .statements
                .iter()
                .all(|known| (&known.name, &known.solver) != (&name.0, &name.1))
            {
                let [variables, constraints] = [
                    result.cost.map(|cost| cost.variables),
                    result.cost.map(|cost| cost.constraints),
                ]
                .map(|size| size.map(|size| size as f64));
                let (place, limit) = (
                    answers.statements.len(),
                    compared.time_limit.filter(|&limit| limit > 0.0),
                );
                answers.runs.push(Run {
                    place,
                    seconds,
                    limit,
                    figures: [result.solved.cpu_seconds, variables, constraints],
                });
            }
            answers.statements.push(statement);
        }
        if answers.runs.len() == runs_before {
            *self.repeated.entry(shard).or_default() += 1;
        }
    }

    /// The shards without a single line, each as `K/N`, up to a number that can be listed.
    fn missing_shards(&self) -> Vec<String> {
        let splits = self.shards.iter().map(|shard| shard.of).unique();
        let all = splits.flat_map(|of| (1..=of).map(move |index| Shard { index, of }));
        all.filter(|shard| !self.shards.contains(shard))
            .take(1000)
            .map(|shard| shard.to_string())
            .collect()
    }

    /// A job that is killed between two lines leaves no other trace.
    fn gaps(&self) -> impl Iterator<Item = Gap> {
        self.indexes.iter().filter_map(|(name, seen)| {
            let gaps = || {
                [0].iter()
                    .chain(seen)
                    .tuple_windows()
                    .map(|(before, &after)| before.saturating_add(1)..after)
            };
            let missing = gaps().map(|gap| gap.end.saturating_sub(gap.start)).sum();
            (missing > 0).then(|| Gap {
                source: name.clone(),
                missing,
                first: gaps().flatten().take(10).collect(),
            })
        })
    }

    /// The verdicts and each contender's standing.
    pub fn summary(&self) -> Summary {
        let blank = |(contender, solver)| Standing {
            contender,
            solver,
            ..Standing::default()
        };
        let mut summary = Summary {
            standings: self.names.iter().cloned().map(blank).collect(),
            missing_shards: self.missing_shards(),
            repeated_shards: self
                .repeated
                .iter()
                .map(|(shard, &puzzles)| (shard.to_string(), puzzles))
                .collect(),
            gaps: self.gaps().collect(),
            unreadable: self.unreadable,
            ..Summary::default()
        };
        let mut all_figures = BTreeMap::<_, Vec<_>>::new();
        for (question, answers) in &self.questions {
            let agreement = rule(
                &answers.statements,
                answers.puzzle,
                OBJECTIVES[question.objective],
                question.limit.is_some() && answers.puzzle == PuzzleKind::LightUp,
            );
            let verdict = if answers.is_disputed {
                Verdict::Disagree
            } else {
                agreement.verdict
            };
            summary.verdicts.push(verdict);
            let Source { name, index, line } = &question.origin;
            summary.disagreements.extend(
                agreement
                    .disagreements
                    .into_iter()
                    .map(|text| format!("{name}:{}: {text}", line.unwrap_or(*index))),
            );
            for &Run {
                place,
                seconds,
                limit,
                figures,
            } in &answers.runs
            {
                let statement = &answers.statements[place];
                let Some(standing) = summary.standings.iter_mut().find(|standing| {
                    (&standing.contender, &standing.solver) == (&statement.name, &statement.solver)
                }) else {
                    continue;
                };
                let is_wrong = agreement.wrong.contains(&place);
                standing.puzzles += 1;
                all_figures
                    .entry(standing.label())
                    .or_default()
                    .push(figures);
                standing.wrong += usize::from(is_wrong && statement.status != Status::Failed);
                // Where no witness settles a disagreement, it counts against everyone.
                standing.disagreements += usize::from(
                    is_wrong || verdict == Verdict::Disagree && agreement.wrong.is_empty(),
                );
                if matches!(statement.status, Status::Solved | Status::Unsolvable) && !is_wrong {
                    standing.times.push(seconds);
                    standing.par2 += seconds;
                } else {
                    standing.par2 += 2.0 * limit.unwrap_or(seconds);
                }
            }
        }
        for standing in &mut summary.standings {
            let runs = all_figures.remove(&standing.label()).unwrap_or_default();
            [
                standing.cpu_seconds,
                standing.variables,
                standing.constraints,
            ] = [0, 1, 2].map(|figure| {
                let known = || runs.iter().filter_map(|figures| figures[figure]);
                known()
                    .sum1::<f64>()
                    .map(|sum| sum / known().count() as f64)
            });
            standing.times.sort_by(f64::total_cmp);
            standing.solved = standing.times.len();
            standing.par2 /= standing.puzzles.max(1) as f64;
            let middle =
                |low: usize| (standing.times[low] + standing.times[standing.solved / 2]) / 2.0;
            standing.median = standing.solved.checked_sub(1).map(|last| middle(last / 2));
        }
        summary
    }
}
