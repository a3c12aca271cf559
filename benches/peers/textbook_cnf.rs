//! The Light Up peer: a variable for each white cell and a clause for each rule, in batsat.

use batsat::{BasicSolver, Lit, SolverInterface, lbool};
use bulbs::{Board, Cell, Tile};

const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

pub fn count(board: &Board, limit: usize) -> usize {
    let mut solver = BasicSolver::default();
    let bulbs = encode(board, &mut solver);
    let mut found = 0;
    while found < limit && solver.solve_limited(&[]) == lbool::TRUE {
        found += 1;
        // No solution contains another, so it is enough to forbid this one's bulbs.
        let mut clause = bulbs
            .iter()
            .filter(|&&bulb| solver.value_lit(bulb) == lbool::TRUE)
            .map(|&bulb| !bulb)
            .collect();
        solver.add_clause_reuse(&mut clause);
    }
    found
}

fn encode(board: &Board, solver: &mut BasicSolver) -> Vec<Lit> {
    // A frame of walls ends every beam.
    let width = board.columns() + 2;
    let tile = |index: usize| board.tile(Cell::new(index / width, index % width));
    let mut new_bulb = |index| {
        (tile(index) == Some(Tile::White)).then(|| Lit::new(solver.new_var_default(), true))
    };
    let grid: Vec<_> = (0..width * (board.rows() + 2)).map(&mut new_bulb).collect();
    let grid = grid.as_slice();
    let beam = |from: usize, (down, right): (isize, isize)| {
        (1..).map_while(move |steps| {
            grid[from.wrapping_add_signed(steps * (down * width as isize + right))]
        })
    };
    let mut buffer = Vec::new();
    let mut add = |clause: &mut dyn Iterator<Item = Lit>| {
        buffer.clear();
        buffer.extend(clause);
        solver.add_clause_reuse(&mut buffer);
    };
    for (index, &bulb) in grid.iter().enumerate() {
        if let Some(bulb) = bulb {
            add(&mut DIRECTIONS
                .into_iter()
                .flat_map(|direction| beam(index, direction))
                .chain([bulb]));
            for later in DIRECTIONS[..2]
                .iter()
                .flat_map(|&direction| beam(index, direction))
            {
                add(&mut [!bulb, !later].into_iter());
            }
        } else if let Some(Tile::Clue(clue)) = tile(index) {
            let sides: Vec<_> = DIRECTIONS
                .into_iter()
                .filter_map(|direction| beam(index, direction).next())
                .collect();
            for subset in 0_u32..1 << sides.len() {
                let chosen = || {
                    (0..sides.len())
                        .filter(|side| subset >> side & 1 == 1)
                        .map(|side| sides[side])
                };
                if subset.count_ones() == u32::from(clue) + 1 {
                    add(&mut chosen().map(|side| !side));
                }
                if subset.count_ones() == (sides.len() as u32 + 1).saturating_sub(clue.into()) {
                    add(&mut chosen());
                }
            }
        }
    }
    grid.iter().flatten().copied().collect()
}
