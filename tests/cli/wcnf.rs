//! `export --to wcnf`: the file is read as a MaxSAT solver would read it, and every setting is
//! tried.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::sandbox::feed;

/// For each solution, the names of the decisions that hold in it, and its objective.
type Solutions = BTreeMap<Vec<String>, i64>;

#[derive(Default)]
struct Wcnf {
    decisions: Vec<String>,
    /// The objective is this minus the weights of the broken soft clauses.
    ceiling: i64,
    hard: Vec<Vec<i64>>,
    soft: Vec<(i64, Vec<i64>)>,
}

impl Wcnf {
    fn export(flags: &str, puzzle: &str) -> Self {
        let mut file = Self::default();
        let clause = |words: &[&str]| words.iter().map(|word| word.parse().unwrap()).collect();
        for line in feed(&format!("export --to wcnf {flags}"), puzzle)
            .exits(0)
            .stdout
            .lines()
        {
            match line.split(' ').collect_vec()[..] {
                ["c", .., "is", ceiling, "minus", "the", "cost"] => {
                    file.ceiling = ceiling.parse().unwrap()
                }
                ["c", number, name] if number.parse() == Ok(file.decisions.len() + 1) => {
                    file.decisions.push(name.to_owned());
                }
                ["c", ..] => {}
                ["h", ref literals @ .., "0"] => file.hard.push(clause(literals)),
                [weight, ref literals @ .., "0"] => {
                    file.soft.push((weight.parse().unwrap(), clause(literals)))
                }
                _ => panic!("not a line of WCNF: {line}"),
            }
        }
        assert!(file.soft.iter().all(|&(weight, _)| weight > 0));
        file
    }

    /// Gives the variables their values in order, and drops a setting as soon as it breaks a hard
    /// clause.
    fn solutions(&self) -> Solutions {
        let breaks = |values: &[bool], clause: &[i64]| {
            clause.iter().all(|&literal| {
                values.get(literal.unsigned_abs() as usize - 1) == Some(&(literal < 0))
            })
        };
        let literals = self
            .hard
            .iter()
            .chain(self.soft.iter().map(|(_, clause)| clause))
            .flatten();
        let variables = literals
            .map(|literal| literal.unsigned_abs() as usize)
            .fold(self.decisions.len(), usize::max);
        let mut settings = vec![Vec::new()];
        for _ in 0..variables {
            let longer = settings
                .iter()
                .flat_map(|values| [false, true].map(|value| [&values[..], &[value]].concat()));
            settings = longer
                .filter(|values| !self.hard.iter().any(|clause| breaks(values, clause)))
                .collect();
        }
        let mut solutions = Solutions::new();
        for values in settings {
            let names = self
                .decisions
                .iter()
                .zip(&values)
                .filter(|&(_, &holds)| holds)
                .map(|(name, _)| name.clone());
            let cost: i64 = self
                .soft
                .iter()
                .filter(|(_, clause)| breaks(&values, clause))
                .map(|soft| soft.0)
                .sum();
            let best = solutions
                .entry(names.sorted().collect())
                .or_insert(i64::MIN);
            *best = (self.ceiling - cost).max(*best);
        }
        solutions
    }
}

#[test]
fn a_boards_file_has_its_solutions_and_counts_their_bulbs() {
    let boards: [(&str, &[&str]); 3] = [
        ("#./..", &["r1c2 r2c1", "r2c2"]),
        ("1../.../..#", &["r1c2 r2c3 r3c1", "r1c3 r2c1 r3c2"]),
        (".../.1./..#", &[]),
    ];
    for (board, solutions) in boards {
        for (objective, sign) in [("any", 0), ("most", 1), ("fewest", -1)] {
            let scored = |cells: &&str| {
                let names = cells
                    .split(' ')
                    .map(|cell| format!("bulb_{cell}"))
                    .collect_vec();
                let value = sign * names.len() as i64;
                (names, value)
            };
            for model in ["sat-cells", "sat-runs"] {
                let flags = format!("--model {model} --objective {objective}");
                let expected = solutions.iter().map(scored).collect();
                assert_eq!(
                    Wcnf::export(&flags, board).solutions(),
                    expected,
                    "{board} {flags}"
                );
            }
        }
    }
}

/// In a corridor, a flower grows between two successive doses that differ and lie an even distance
/// apart.
#[test]
fn a_gardens_file_has_its_placements_and_counts_their_flowers() {
    let (garden, sites) = ("1 8 1 2\n2 1 2 1 2 1 1 2", [1, 3, 5, 8]);
    let mut placements = Solutions::new();
    for (used, green) in sites.into_iter().combinations(3).cartesian_product(0..3) {
        let name = |dose| {
            format!(
                "{}_r1c{}",
                if dose == green { "green" } else { "red" },
                used[dose]
            )
        };
        let flowers = [(0, 1), (1, 2)]
            .iter()
            .filter(|&&(a, b)| [a, b].contains(&green) && (used[b] - used[a]) % 2 == 0);
        placements.insert((0..3).map(name).sorted().collect(), flowers.count() as i64);
    }
    assert_eq!(
        Wcnf::export("--model sat-timeline", garden).solutions(),
        placements
    );
}
