//! The results of a sweep, gathered by puzzle.
//!
//! Verdicts are worked out afresh, which also sets separate runs against each other.

use std::collections::BTreeMap;
use std::io::Read;

use serde::de::DeserializeOwned;

use super::coverage::Coverage;
use super::lines::read_records;
use super::standing::{Score, Spent, Standing};
use super::summary::Summary;
use crate::base::error::Error;
use crate::base::grid::Size;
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
    /// Its place among `OBJECTIVES`.
    objective: usize,
    limit: Option<u64>,
}

impl Question {
    fn of(record: &About<Compared>) -> Self {
        let first = record.body.results.first();
        let named = first.and_then(|result| result.solved.objective.as_deref());
        let is_named = |known: &Objective| Some(known.to_string().as_str()) == named;
        Self {
            origin: record.source.clone(),
            id: record.id.clone(),
            objective: OBJECTIVES.iter().position(is_named).unwrap_or(0),
            limit: record.body.limit,
        }
    }

    /// `file:line`
    fn place(&self) -> String {
        let Source { name, index, line } = &self.origin;
        format!("{name}:{}", line.unwrap_or(*index))
    }
}

/// All that the files say to one question.
#[derive(Debug)]
struct Answers {
    puzzle: PuzzleKind,
    /// Whether any file called it a disagreement.
    is_disputed: bool,
    statements: Vec<Testimony>,
    /// The first of each contender. A repeat can still disagree, but it is not timed again.
    runs: Vec<Run>,
}

impl Answers {
    fn none(puzzle: PuzzleKind) -> Self {
        Self {
            puzzle,
            is_disputed: false,
            statements: Vec::new(),
            runs: Vec::new(),
        }
    }
}

#[derive(Debug)]
struct Run {
    /// Its place among the sweep's contenders.
    contender: usize,
    /// Its place among the question's statements.
    statement: usize,
    spent: Spent,
}

/// One model on two outside solvers is two contenders.
#[derive(Debug, PartialEq, Eq)]
struct Contender {
    name: String,
    solver: Option<String>,
}

impl Contender {
    /// The place in `known` of whoever made this statement. A new contender is added at the end.
    fn place_in(known: &mut Vec<Self>, statement: &Testimony) -> usize {
        let contender = Self {
            name: statement.name.clone(),
            solver: statement.solver.clone(),
        };
        if let Some(place) = known.iter().position(|other| *other == contender) {
            return place;
        }
        known.push(contender);
        known.len() - 1
    }
}

/// The merged results of many comparisons, such as the shards of one run.
#[derive(Debug, Default)]
pub struct Sweep {
    questions: BTreeMap<Question, Answers>,
    /// In the order in which they first appear.
    contenders: Vec<Contender>,
    coverage: Coverage,
    unreadable: usize,
}

impl Sweep {
    /// A sweep without results.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes a result file. `warn` hears of each line that was cut off, and so is left out.
    ///
    /// # Errors
    ///
    /// At the first line that is not a result, or is of a later version.
    pub fn read(&mut self, file: impl Read + Send, warn: impl FnMut(Error)) -> Result<(), Error> {
        read_records(file, warn, |record| self.add(record))
    }

    fn add(&mut self, record: &str) -> Result<(), Error> {
        let envelope: Envelope = parse(record)?;
        if !(1..=VERSION).contains(&envelope.version) {
            return Err(Error::input(format!(
                "the result has version {}, but this release reads only {VERSION}",
                envelope.version
            )));
        }
        self.coverage.add(&envelope)?;
        if envelope.error.is_some() {
            self.unreadable += 1;
        } else {
            self.add_comparison(&parse(record)?, envelope.shard.unwrap_or_default());
        }
        Ok(())
    }

    fn add_comparison(&mut self, record: &About<Compared>, shard: Shard) {
        let compared = &record.body;
        let answers = self
            .questions
            .entry(Question::of(record))
            .or_insert_with(|| Answers::none(record.puzzle));
        answers.is_disputed |= compared.verdict == Verdict::Disagree.to_string();
        let size = compared.rows.zip(compared.columns);
        let runs_before = answers.runs.len();
        for result in &compared.results {
            let statement = Testimony::of(result);
            let contender = Contender::place_in(&mut self.contenders, &statement);
            if answers.runs.iter().all(|run| run.contender != contender) {
                answers.runs.push(Run {
                    contender,
                    statement: answers.statements.len(),
                    spent: Spent {
                        seconds: result.solved.seconds,
                        time_limit: compared.time_limit.filter(|&limit| limit > 0.0),
                        cpu_seconds: result.solved.cpu_seconds,
                        cost: result.cost,
                        size: size.map(|(rows, columns)| Size::new(rows, columns)),
                    },
                });
            }
            answers.statements.push(statement);
        }
        if answers.runs.len() == runs_before {
            self.coverage.add_repeat(shard);
        }
    }

    /// The verdicts and each contender's standing.
    pub fn summary(&self) -> Summary {
        let mut summary = Summary {
            missing_shards: self.coverage.missing_shards(),
            repeated_shards: self.coverage.repeats(),
            gaps: self.coverage.gaps(),
            unreadable: self.unreadable,
            ..Summary::default()
        };
        let mut scores = vec![Vec::new(); self.contenders.len()];
        for (question, answers) in &self.questions {
            settle(question, answers, &mut summary, &mut scores);
        }
        for (Contender { name, solver }, scores) in self.contenders.iter().zip(&scores) {
            summary
                .standings
                .push(Standing::of(name.clone(), solver.clone(), scores));
        }
        summary
    }
}

/// Adds a question's verdict to the summary, and a score to the list of each of its contenders.
fn settle(
    question: &Question,
    answers: &Answers,
    summary: &mut Summary,
    scores: &mut [Vec<Score>],
) {
    let objective = OBJECTIVES[question.objective];
    let is_counted = question.limit.is_some() && answers.puzzle == PuzzleKind::LightUp;
    let agreement = rule(&answers.statements, answers.puzzle, objective, is_counted);
    let verdict = if answers.is_disputed {
        Verdict::Disagree
    } else {
        agreement.verdict
    };
    summary.verdicts.push(verdict);
    summary.totals.add(verdict);
    for text in &agreement.disagreements {
        summary
            .disagreements
            .push(format!("{}: {text}", question.place()));
    }

    // Where no witness settles a disagreement, it counts against everyone.
    let is_unsettled = verdict == Verdict::Disagree && agreement.wrong.is_empty();
    for run in &answers.runs {
        let status = answers.statements[run.statement].status;
        let is_at_fault = agreement.wrong.contains(&run.statement);
        scores[run.contender].push(Score {
            spent: run.spent,
            is_solved: matches!(status, Status::Solved | Status::Unsolvable) && !is_at_fault,
            // A crash is no wrong answer.
            is_wrong: is_at_fault && status != Status::Failed,
            is_disputed: is_at_fault || is_unsettled,
        });
    }
}

fn parse<T: DeserializeOwned>(record: &str) -> Result<T, Error> {
    serde_json::from_str(record).map_err(|error| {
        // serde counts lines within the record, which would mislead.
        let message = error.to_string();
        let (cause, _) = message.rsplit_once(" at line ").unwrap_or((&message, ""));
        Error::input(format!(
            "this is not a line of `compare --json`: {}",
            printable(cause)
        ))
    })
}
