//! Merges result files, the output of `compare --json`, into one sweep.
//!
//! Only the fields that are needed are read, and unknown ones are passed over, so files of other
//! releases open too. Verdicts are worked out afresh, which also sets separate runs against each other.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::base::error::{Error, counted, printable};
use crate::light_up::Objective;
use crate::puzzle::PuzzleKind;
use crate::solve::{Status, StatusName};
use crate::tasks::compare::Verdict;
use crate::tasks::compare::verdict::{Statement, rule};

/// The version of the JSON that this release writes, and the highest that it reads.
pub(crate) const VERSION: u32 = 1;

const OBJECTIVES: [Objective; 3] = [Objective::Any, Objective::Fewest, Objective::Most];

#[derive(Deserialize)]
struct Envelope {
    version: u32,
    shard: Option<Shard>,
    source: Option<Origin>,
    error: Option<IgnoredAny>,
}

/// Every `of`-th puzzle of a sweep, starting with puzzle `index`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, Deserialize)]
pub(crate) struct Shard {
    pub index: u64,
    pub of: u64,
}

#[derive(Deserialize)]
struct Compared {
    #[serde(with = "crate::puzzle::KindName")]
    puzzle: PuzzleKind,
    source: Origin,
    id: String,
    verdict: String,
    time_limit: Option<f64>,
    limit: Option<u64>,
    results: Vec<Contended>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub(crate) struct Origin {
    pub name: String,
    pub index: u64,
    pub line: Option<u64>,
}

#[derive(Deserialize)]
struct Contended {
    contender: String,
    #[serde(with = "StatusName")]
    status: Status,
    objective: Option<String>,
    reason: Option<String>,
    seconds: f64,
    bulbs: Option<Vec<IgnoredAny>>,
    flowers: Option<usize>,
    green: Option<IgnoredAny>,
    bound: Option<usize>,
    count: Option<u64>,
}

/// One question: a puzzle at its place in the input, with an objective and a limit for counting.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Question {
    origin: Origin,
    id: String,
    objective: usize,
    limit: Option<u64>,
}

struct Answers {
    puzzle: PuzzleKind,
    /// Whether any file called it a disagreement.
    is_disputed: bool,
    statements: Vec<Statement>,
    /// For each statement that is not a repeat: its place, its seconds and its time limit.
    runs: Vec<(usize, f64, Option<f64>)>,
}

#[derive(Default)]
pub(crate) struct Sweep {
    questions: BTreeMap<Question, Answers>,
    /// The contenders in the order in which they first appear.
    names: Vec<String>,
    shards: BTreeSet<Shard>,
    /// For each input that was split into shards, the indexes that have a line.
    indexes: BTreeMap<String, BTreeSet<u64>>,
    repeated: BTreeMap<Shard, usize>,
    pub unreadable: usize,
}

/// One contender's results.
#[derive(Debug, Default, serde::Serialize)]
pub(crate) struct Standing {
    pub contender: String,
    pub puzzles: usize,
    pub solved: usize,
    /// The mean time, with twice the limit for each puzzle that was not solved.
    pub par2: f64,
    /// The median time of the solved puzzles.
    pub median: Option<f64>,
    pub disagreements: usize,
    /// The times of the solved puzzles, in rising order.
    #[serde(skip)]
    pub times: Vec<f64>,
}

#[derive(Default)]
pub(crate) struct Table {
    pub standings: Vec<Standing>,
    pub verdicts: Vec<Verdict>,
    pub disagreements: Vec<(Origin, String)>,
}

impl Sweep {
    /// Takes one line of a result file.
    pub fn add(&mut self, line: &str) -> Result<(), Error> {
        let malformed = |error: serde_json::Error| {
            let cause = error.to_string();
            let cause = cause.rsplit_once(" at line ").map_or(cause.as_str(), |(cause, _)| cause);
            Error::input(format!("this is not a line of `compare --json`: {}", printable(cause)))
        };
        let envelope: Envelope = serde_json::from_str(line).map_err(malformed)?;
        if !(1..=VERSION).contains(&envelope.version) {
            return Err(Error::input(format!(
                "the result has version {}, but this release reads only {VERSION}",
                envelope.version
            )));
        }
        let shard = envelope.shard.unwrap_or(Shard { index: 1, of: 1 });
        if !(1..=shard.of).contains(&shard.index) {
            return Err(Error::input(format!("there is no shard {}/{}", shard.index, shard.of)));
        }
        self.shards.extend(envelope.shard);
        if let Some(Origin { name, index, .. }) = envelope.source.filter(|_| shard.of > 1) {
            self.indexes.entry(name).or_default().insert(index);
        }
        if envelope.error.is_some() {
            self.unreadable += 1;
            return Ok(());
        }
        self.add_compared(serde_json::from_str(line).map_err(malformed)?, shard);
        Ok(())
    }

    fn add_compared(&mut self, compared: Compared, shard: Shard) {
        let named = compared.results.first().and_then(|result| result.objective.as_deref());
        let objective = OBJECTIVES.iter().position(|known| Some(known.to_string().as_str()) == named).unwrap_or(0);
        let question = Question { origin: compared.source, id: compared.id, objective, limit: compared.limit };
        let blank =
            || Answers { puzzle: compared.puzzle, is_disputed: false, statements: Vec::new(), runs: Vec::new() };
        let answers = self.questions.entry(question).or_insert_with(blank);
        answers.is_disputed |= compared.verdict == Verdict::Disagree.to_string();
        let runs_before = answers.runs.len();
        for result in compared.results {
            let Contended { contender: name, status, reason, bound, count, .. } = result;
            if !self.names.contains(&name) {
                self.names.push(name.clone());
            }
            if answers.statements.iter().all(|known| known.name != name) {
                answers.runs.push((
                    answers.statements.len(),
                    result.seconds,
                    compared.time_limit.filter(|&limit| limit > 0.0),
                ));
            }
            let has_witness = result.bulbs.is_some() || result.green.is_some();
            let value = result.flowers.or(result.bulbs.map(|bulbs| bulbs.len()));
            answers.statements.push(Statement { name, status, reason, value, has_witness, bound, count });
        }
        if answers.runs.len() == runs_before {
            *self.repeated.entry(shard).or_default() += 1;
        }
    }

    /// The shards without a single line, each as `K/N`, up to a number that can be listed.
    pub fn missing_shards(&self) -> Vec<String> {
        let splits = self.shards.iter().map(|shard| shard.of).unique();
        let all = splits.flat_map(|of| (1..=of).map(move |index| Shard { index, of }));
        all.filter(|shard| !self.shards.contains(shard)).take(1000).map(|shard| shard.to_string()).collect()
    }

    /// Each input with puzzles that have no line although later ones do: how many, and the first few.
    /// A job that is killed between two lines leaves no other trace.
    pub fn gaps(&self) -> impl Iterator<Item = (&str, u64, Vec<u64>)> {
        self.indexes.iter().filter_map(|(name, seen)| {
            let gaps =
                || [0].iter().chain(seen).tuple_windows().map(|(before, &after)| before.saturating_add(1)..after);
            let missing = gaps().map(|gap| gap.end.saturating_sub(gap.start)).sum();
            (missing > 0).then(|| (name.as_str(), missing, gaps().flatten().take(10).collect()))
        })
    }

    /// Each shard with results that were there already, and how many.
    pub fn repeated_shards(&self) -> impl Iterator<Item = (String, String)> {
        self.repeated.iter().map(|(shard, &puzzles)| (shard.to_string(), counted(puzzles, "puzzle")))
    }

    pub fn table(&self) -> Table {
        let blank = |name: &String| Standing { contender: name.clone(), ..Standing::default() };
        let mut table = Table { standings: self.names.iter().map(blank).collect(), ..Table::default() };
        for (question, answers) in &self.questions {
            let ruling = rule(&answers.statements, answers.puzzle, OBJECTIVES[question.objective]);
            let verdict = if answers.is_disputed { Verdict::Disagree } else { ruling.verdict };
            table.verdicts.push(verdict);
            table.disagreements.extend(ruling.disagreements.into_iter().map(|text| (question.origin.clone(), text)));
            for &(place, seconds, limit) in &answers.runs {
                let statement = &answers.statements[place];
                let Some(standing) = table.standings.iter_mut().find(|standing| standing.contender == statement.name)
                else {
                    continue;
                };
                let is_wrong = ruling.wrong.contains(&place);
                standing.puzzles += 1;
                // Where no witness settles a disagreement, it counts against everyone.
                standing.disagreements +=
                    usize::from(is_wrong || verdict == Verdict::Disagree && ruling.wrong.is_empty());
                if matches!(statement.status, Status::Solved | Status::Unsolvable) && !is_wrong {
                    standing.times.push(seconds);
                    standing.par2 += seconds;
                } else {
                    standing.par2 += 2.0 * limit.unwrap_or(seconds);
                }
            }
        }
        for standing in &mut table.standings {
            standing.times.sort_by(f64::total_cmp);
            standing.solved = standing.times.len();
            standing.par2 /= standing.puzzles.max(1) as f64;
            let middle = |low: usize| (standing.times[low] + standing.times[standing.solved / 2]) / 2.0;
            standing.median = standing.solved.checked_sub(1).map(|last| middle(last / 2));
        }
        table
    }
}

impl std::fmt::Display for Shard {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}
