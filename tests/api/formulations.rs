//! Formulations written as a user would write them, held against the native engine on seeded
//! puzzles.

use std::collections::{BTreeMap, BTreeSet};

use bulbs::{
    Board, Cell, Cnf, Garden, Ground, Linear, Lit, Model, Objective, Relation, Solver, Status,
    Tile, Var,
};
use itertools::{Itertools, iproduct};
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

fn strict() -> Solver {
    Solver::new()
        .limits(bulbs::Limits::new().time(None))
        .fallback(false)
}

fn cells(rows: usize, columns: usize) -> impl Iterator<Item = Cell> {
    iproduct!(1..=rows, 1..=columns).map(|(row, column)| Cell::new(row, column))
}

fn touch(a: Cell, b: Cell) -> bool {
    a.row().abs_diff(b.row()) + a.column().abs_diff(b.column()) == 1
}

fn sees(board: &Board, a: Cell, b: Cell) -> bool {
    let rows = a.row().min(b.row())..=a.row().max(b.row());
    let columns = a.column().min(b.column())..=a.column().max(b.column());
    (a.row() == b.row() || a.column() == b.column())
        && iproduct!(rows, columns)
            .all(|(row, column)| board.tile(Cell::new(row, column)) == Some(Tile::White))
}

/// A cell is lit by one bulb or by two, and by only one if that is its own.
fn lines_of_sight(board: &Board, linear: &mut Linear) {
    let bulbs = board.white_cells().zip(linear.decisions()).collect_vec();
    let sum = |test: &dyn Fn(Cell) -> bool| {
        bulbs
            .iter()
            .filter(|bulb| test(bulb.0))
            .map(|bulb| (1, bulb.1))
            .collect_vec()
    };
    for &(cell, bulb) in &bulbs {
        let light = linear.integer(1, 2);
        linear.add_row(
            sum(&|other| sees(board, cell, other))
                .into_iter()
                .chain([(-1, light)]),
            Relation::Equal,
            0,
        );
        linear.add_row([(1, light), (1, bulb)], Relation::AtMost, 2);
    }
    for cell in cells(board.rows(), board.columns()) {
        if let Some(Tile::Clue(number)) = board.tile(cell) {
            linear.add_row(
                sum(&|other| touch(cell, other)),
                Relation::Equal,
                number.into(),
            );
        }
    }
}

#[test]
fn light_up_as_an_integer_program() {
    let (native, mine) = (
        strict(),
        strict().model(Model::light_up_ilp("sight", lines_of_sight)),
    );
    let tiles = [
        &[Tile::White; 12][..],
        &[
            Tile::Wall,
            Tile::Wall,
            Tile::Clue(0),
            Tile::Clue(1),
            Tile::Clue(2),
        ],
    ]
    .concat();
    let mut counts = Vec::new();
    for seed in 0..60 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let (rows, columns) = (rng.random_range(1..=4), rng.random_range(2..=4));
        let board = Board::new(
            rows,
            columns,
            cells(rows, columns)
                .map(|_| *tiles.choose(rng).unwrap())
                .collect(),
        )
        .unwrap();
        let [expected, found] =
            [&native, &mine].map(|solver| solver.count(&board, Some(10)).unwrap());
        assert_eq!(found, expected, "{board:?}");
        counts.push(found.value().to_string());
        for objective in [Objective::Fewest, Objective::Most] {
            let [expected, found] = [&native, &mine].map(|solver| {
                let outcome = solver
                    .clone()
                    .objective(objective)
                    .solve(&board.clone().into())
                    .unwrap();
                (outcome.status(), outcome.bulbs().map(|bulbs| bulbs.len()))
            });
            assert_eq!(found, expected, "{objective} of {board:?}");
        }
    }
    assert!(
        ["0", "1", "10+"]
            .map(String::from)
            .iter()
            .all(|count| counts.contains(count))
    );
}

/// What the garden's formulation needs from a formula of either kind.
trait Gates {
    type Bit: Copy;

    fn doses(&self) -> Vec<Self::Bit>;
    /// A bit that holds exactly when some of `any` do and none of `none`.
    fn gate(&mut self, any: &[Self::Bit], none: &[Self::Bit]) -> Self::Bit;
    fn require(&mut self, bits: &[Self::Bit], count: usize);
    fn count_flower(&mut self, bit: Self::Bit);
}

impl Gates for Cnf {
    type Bit = Lit;

    fn doses(&self) -> Vec<Lit> {
        self.decisions()
    }

    fn gate(&mut self, any: &[Lit], none: &[Lit]) -> Lit {
        let gate = self.variable();
        self.add_clause(any.iter().copied().chain([!gate]));
        none.iter()
            .for_each(|&veto| self.add_clause([!gate, !veto]));
        any.iter()
            .for_each(|&cause| self.add_clause(none.iter().copied().chain([!cause, gate])));
        gate
    }

    fn require(&mut self, bits: &[Lit], count: usize) {
        self.exactly(bits, count);
    }

    fn count_flower(&mut self, bit: Lit) {
        self.reward(bit, 1);
    }
}

impl Gates for Linear {
    type Bit = Var;

    fn doses(&self) -> Vec<Var> {
        self.decisions()
    }

    fn gate(&mut self, any: &[Var], none: &[Var]) -> Var {
        let gate = self.continuous(0, 1);
        self.add_row(
            any.iter().map(|&cause| (1, cause)).chain([(-1, gate)]),
            Relation::AtLeast,
            0,
        );
        none.iter()
            .for_each(|&veto| self.add_row([(1, gate), (1, veto)], Relation::AtMost, 1));
        for &cause in any {
            self.add_row(
                none.iter()
                    .map(|&veto| (1, veto))
                    .chain([(-1, cause), (1, gate)]),
                Relation::AtLeast,
                0,
            );
        }
        gate
    }

    fn require(&mut self, bits: &[Var], count: usize) {
        self.add_row(
            bits.iter().map(|&bit| (1, bit)),
            Relation::Equal,
            count as i64,
        );
    }

    fn count_flower(&mut self, bit: Var) {
        self.reward(bit, 1);
    }
}

/// Plays as many seconds as there is land without a dose, since each second that matters uses some
/// up.
fn second_by_second<F: Gates>(garden: &Garden, formula: &mut F) {
    let land = cells(garden.rows(), garden.columns())
        .filter(|&cell| garden.ground(cell) != Some(Ground::Lake));
    let mut reached: BTreeMap<Cell, Vec<F::Bit>> = land.map(|cell| (cell, Vec::new())).collect();
    let mut front = garden
        .sites()
        .zip(
            formula
                .doses()
                .into_iter()
                .tuples()
                .map(|(green, red)| [green, red]),
        )
        .collect_vec();
    for (colour, doses) in [garden.greens(), garden.reds()].into_iter().enumerate() {
        formula.require(
            &front
                .iter()
                .map(|(_, colours)| colours[colour])
                .collect_vec(),
            doses,
        );
    }
    for &(site, [green, red]) in &front {
        let (only_green, only_red) = (
            formula.gate(&[green], &[red]),
            formula.gate(&[red], &[green]),
        );
        let both = formula.gate(&[green, red], &[only_green, only_red]);
        formula.require(&[both], 0);
        reached.insert(site, vec![green, red]);
    }
    for _ in garden.greens() + garden.reds()..reached.len() {
        let mut next = Vec::new();
        for (&cell, earlier) in &mut reached {
            let beside = front.iter().filter(|(other, _)| touch(cell, *other));
            let (greens, reds): (Vec<_>, Vec<_>) =
                beside.map(|&(_, [green, red])| (green, red)).unzip();
            let green = formula.gate(&greens, &[&reds[..], earlier].concat());
            let red = formula.gate(&reds, &[&greens[..], earlier].concat());
            let flower = formula.gate(&greens, &[&[green], &earlier[..]].concat());
            formula.count_flower(flower);
            *earlier = vec![formula.gate(&[&[green, red, flower], &earlier[..]].concat(), &[])];
            next.push((cell, [green, red]));
        }
        front = next;
    }
}

fn assert_finds_the_most_flowers(model: Model, rows: usize, columns: usize) {
    let (mine, mut optima) = (strict().model(model), BTreeSet::new());
    for seed in 0..20 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let (sites, lakes) = (rng.random_range(2..=4), rng.random_range(0..=3));
        let mut ground = [vec![Ground::Site; sites], vec![Ground::Lake; lakes]].concat();
        ground.resize(rows * columns, Ground::Land);
        ground.shuffle(rng);
        let greens = rng.random_range(1..sites);
        let garden = Garden::new(
            rows,
            columns,
            ground,
            greens,
            rng.random_range(1..=sites - greens),
        )
        .unwrap()
        .into();
        let (outcome, most) = (
            mine.solve(&garden).unwrap(),
            strict().solve(&garden).unwrap().flowers(),
        );
        assert_eq!(
            (outcome.status(), outcome.flowers()),
            (Status::Solved, most),
            "{garden:?}"
        );
        optima.insert(most);
    }
    assert!(optima.len() >= 3, "{optima:?}");
}

#[test]
fn the_garden_as_clauses() {
    assert_finds_the_most_flowers(Model::garden_sat("seconds", second_by_second), 4, 5);
}

#[test]
fn the_garden_as_an_integer_program() {
    assert_finds_the_most_flowers(Model::garden_ilp("seconds", second_by_second), 3, 3);
}
