//! The setter's report on a Light Up board.
//!
//! It rests on one fact: erasing a number never removes a solution. So a board without numbers is
//! solvable, and a clue that a clash needs is still needed once others have been erased.

use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::light_up::{Board, Marks, Tile};
use crate::solve::{Workspace, replaying};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Solvability {
    None,
    Unique,
    Multiple,
    #[default]
    Unknown,
}

/// All lists are in row-major order.
#[derive(Debug, Default)]
pub(crate) struct Analysis {
    pub verdict: Solvability,
    /// No solution, the only one, or two.
    pub solutions: Vec<Vec<usize>>,
    /// The cells that hold a bulb in some solutions and not in others.
    pub ambiguous: Vec<usize>,
    /// Clues that are unsolvable by themselves, and solvable without any one of them.
    pub clashing: Vec<usize>,
    /// The clues that can be erased, each alone, with the solution staying unique.
    pub redundant: Vec<usize>,
    /// The marks that no solution agrees with.
    pub mistakes: Vec<usize>,
}

pub(crate) fn analyze(
    board: &Board,
    marks: &Marks,
    budget: &Budget,
    workspace: &mut Workspace,
) -> Result<Analysis, Stop> {
    let mut analysis =
        Analysis { solutions: workspace.two_solutions(board, budget).complete()?, ..Analysis::default() };
    match analysis.solutions.len() {
        0 => (analysis.verdict, analysis.clashing) = (Solvability::None, clashing(board, budget, workspace)?),
        1 => (analysis.verdict, analysis.redundant) = (Solvability::Unique, redundant(board, budget, workspace)?),
        _ => (analysis.verdict, analysis.ambiguous) = (Solvability::Multiple, ambiguous(board, budget, workspace)?),
    }
    let is_possible = |cell: &usize, has_bulb: bool| {
        let first = analysis.solutions.first();
        analysis.ambiguous.binary_search(cell).is_ok()
            || first.is_some_and(|bulbs| bulbs.binary_search(cell).is_ok() == has_bulb)
    };
    let wrong_bulbs = marks.bulbs.iter().filter(|bulb| !is_possible(bulb, true));
    let wrong_dots = marks.dots.iter().filter(|dot| !is_possible(dot, false));
    analysis.mistakes = itertools::merge(wrong_bulbs, wrong_dots).copied().collect();
    Ok(analysis)
}

fn ambiguous(board: &Board, budget: &Budget, workspace: &mut Workspace) -> Result<Vec<usize>, Stop> {
    let Workspace { native, referee, .. } = workspace;
    replaying(board, referee, |replay| native.varying_cells(board, budget, |bulbs| _ = replay(bulbs)))
}

/// A short search never looks at the clock, so a long series of them must.
fn count(board: &Board, limit: u64, budget: &Budget, workspace: &mut Workspace) -> Result<u64, Stop> {
    budget.check()?;
    workspace.count(board, limit, budget, |_| ())
}

fn redundant(board: &Board, budget: &Budget, workspace: &mut Workspace) -> Result<Vec<usize>, Stop> {
    let mut trial = board.clone();
    let mut redundant = Vec::new();
    for (clue, _) in board.clues() {
        trial.tiles[clue] = Tile::Wall;
        if count(&trial, 2, budget, workspace)? == 1 {
            redundant.push(clue);
        }
        trial.tiles[clue] = board.tiles[clue];
    }
    Ok(redundant)
}

/// Erases whole groups of clues while the board stays unsolvable, and halves a group that it needs.
fn clashing(board: &Board, budget: &Budget, workspace: &mut Workspace) -> Result<Vec<usize>, Stop> {
    let clues: Vec<_> = board.clues().map(|(clue, _)| clue).collect();
    let mut trial = board.clone();
    let mut groups = vec![clues.as_slice()];
    while let Some(group) = groups.pop() {
        group.iter().for_each(|&clue| trial.tiles[clue] = Tile::Wall);
        if count(&trial, 1, budget, workspace)? > 0 {
            group.iter().for_each(|&clue| trial.tiles[clue] = board.tiles[clue]);
            if group.len() > 1 {
                groups.extend(group.chunks(group.len().div_ceil(2)));
            }
        }
    }
    Ok(trial.clues().map(|(clue, _)| clue).collect())
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::base::grid::Size;
    use crate::base::random::seeded;
    use crate::light_up::families as boards;
    use crate::light_up::rules::all_solutions;

    fn solutions_keeping(board: &Board, keep: impl Fn(usize) -> bool) -> usize {
        let mut erased = board.clone();
        board.clues().filter(|&(clue, _)| !keep(clue)).for_each(|(clue, _)| erased.tiles[clue] = Tile::Wall);
        all_solutions(&erased).len()
    }

    #[test]
    fn brute_force_gives_the_same_report() {
        let mut seen = [0; 3];
        for seed in 0..900 {
            let rng = &mut seeded(6, seed);
            let size = Size::new(rng.random_range(2..=4), rng.random_range(2..=5));
            let board = boards::any_family(rng, size, true);
            let (bulbs, dots) = board.whites().filter(|cell| cell % 3 != 0).partition(|_| rng.random());
            let marks = Marks { bulbs, dots };
            let report = analyze(&board, &marks, &Budget::default(), &mut Workspace::default()).ok().unwrap();

            let all = all_solutions(&board);
            let occurs = |cell: &usize, has_bulb| all.iter().any(|bulbs| bulbs.contains(cell) == has_bulb);
            let whites = |wanted: &dyn Fn(&usize) -> bool| board.whites().filter(wanted).collect::<Vec<_>>();
            let is_mistake = |cell: &usize| {
                marks.bulbs.contains(cell) && !occurs(cell, true) || marks.dots.contains(cell) && !occurs(cell, false)
            };
            let clues = board.clues().map(|(clue, _)| clue);
            let redundant =
                clues.filter(|&clue| all.len() == 1 && solutions_keeping(&board, |other| other != clue) == 1);
            assert_eq!(
                report.verdict,
                [Solvability::None, Solvability::Unique, Solvability::Multiple][all.len().min(2)]
            );
            assert_eq!(report.ambiguous, whites(&|cell| occurs(cell, true) && occurs(cell, false)), "{board:?}");
            assert_eq!(report.mistakes, whites(&is_mistake), "{board:?}");
            assert_eq!(report.redundant, redundant.collect::<Vec<_>>(), "{board:?}");
            assert_eq!(solutions_keeping(&board, |clue| report.clashing.contains(&clue)) == 0, all.is_empty());
            for &needed in &report.clashing {
                assert_ne!(solutions_keeping(&board, |clue| clue != needed && report.clashing.contains(&clue)), 0);
            }
            seen[all.len().min(2)] += 1;
        }
        assert!(seen.iter().all(|&boards| boards > 80), "{seen:?}");
    }
}
