//! Puzzles, solvers, counts and models.

use bulbs::formula::{Lit, Relation, Var};
use bulbs::{
    Board, Cell, Cnf, Comparison, Engine, ErrorKind, Garden, Ground, Linear, Model, Objective,
    Puzzle, Solver, Status, Tile, Verdict,
};

const UNIQUE: &str = "5x3:0a2gBb0B";
/// Its one flower is in the middle, whichever way round the two doses go.
const GARDEN: &str = "1 3 1 1\n2 1 2";

#[test]
fn puzzles_are_built_from_their_cells() {
    let middle = Cell::new(1, 2);
    let board = Board::new(1, 3, vec![Tile::White, Tile::Clue(1), Tile::Wall]).unwrap();
    assert_eq!(board.tile(middle), Some(Tile::Clue(1)));
    assert!(board.white_cells().eq([Cell::new(1, 1)]));
    assert_eq!(".1#".parse(), Ok(board));

    let garden = Garden::new(1, 3, vec![Ground::Site, Ground::Land, Ground::Site], 1, 1).unwrap();
    assert_eq!(garden.ground(middle), Some(Ground::Land));
    assert_eq!(GARDEN.parse(), Ok(garden));
    assert!(Garden::new(1, 2, vec![Ground::Site, Ground::Lake], 1, 1).is_err());
}

#[test]
fn an_outcome_says_who_found_what() {
    let garden: Puzzle = GARDEN.parse().unwrap();
    let outcome = Solver::new().engine(Engine::Ilp).solve(&garden).unwrap();
    assert_eq!(outcome.model(), Some("ilp-waves"));
    assert_eq!((outcome.flowers(), outcome.bound()), (Some(1), Some(1)));
    assert_eq!(outcome.green(), Some(vec![Cell::new(1, 1)]));
    assert_eq!(outcome.red(), Some(vec![Cell::new(1, 3)]));
    assert_eq!((outcome.stop(), outcome.fell_back_from()), (None, None));

    let refused = Solver::new().objective(Objective::Most).solve(&garden);
    assert_eq!(refused.unwrap_err().kind(), ErrorKind::Usage);
}

#[test]
fn a_count_stops_at_its_limit() {
    let board = "4x4:p".parse().unwrap();
    for (limit, expected) in [(100, "24"), (24, "24+"), (0, "1+")] {
        let counted = Solver::new().count(&board, Some(limit)).unwrap();
        assert_eq!(counted.complete().unwrap().to_string(), expected);
    }
}

#[test]
fn models_are_named_read_and_compared() {
    let file = "version = 1\npuzzle = 'light-up'\nengine = 'ilp'\nformulation = 'runs'";
    let report = Comparison::new()
        .engines([Engine::Native])
        .model(Model::named("sat-runs").unwrap())
        .model(Model::from_toml("mine", file).unwrap())
        .count_up_to(5)
        .run(&UNIQUE.parse().unwrap())
        .unwrap();
    let said = report
        .outcomes()
        .map(|(name, outcome)| format!("{name} {}", outcome.count().unwrap()));
    assert_eq!(Vec::from_iter(said), ["native 1", "sat-runs 1", "mine 1"]);
    assert_eq!(report.verdict(), Verdict::Agree);
}

#[test]
fn formulations_are_written_in_rust() {
    let models = [
        Model::light_up_sat("one run", |_: &Board, cnf: &mut Cnf| {
            cnf.exactly(&cnf.decisions(), 1)
        }),
        Model::light_up_ilp("one run", |_: &Board, linear: &mut Linear| {
            linear.add_row(
                linear.decisions().into_iter().map(|bulb: Var| (1, bulb)),
                Relation::Equal,
                1,
            );
        }),
    ];
    for model in models {
        let counted = Solver::new()
            .model(model)
            .count(&"...".parse().unwrap(), None);
        assert_eq!(counted.unwrap().value().to_string(), "3");
    }

    let models = [
        Model::garden_sat("green first", |_: &Garden, cnf: &mut Cnf| {
            let (doses, flower): (Vec<Lit>, Lit) = (cnf.decisions(), cnf.variable());
            [doses[0], !doses[1], !doses[2], doses[3]]
                .into_iter()
                .for_each(|dose| cnf.add_clause([dose]));
            cnf.reward(flower, 1_u32);
        }),
        Model::garden_ilp("green first", |_: &Garden, linear: &mut Linear| {
            let (doses, whole, flower) = (
                linear.decisions(),
                linear.integer(0_i64, 1),
                linear.continuous(0_i64, 5),
            );
            linear.add_row([(1_i64, doses[0]), (1, doses[3])], Relation::AtLeast, 2_i64);
            linear.add_row(
                [(1, doses[1]), (1, doses[2]), (1, flower), (-1, whole)],
                Relation::AtMost,
                0,
            );
            linear.reward(flower, 1_i64);
        }),
    ];
    for model in models {
        let outcome = Solver::new()
            .model(model)
            .fallback(false)
            .solve(&GARDEN.parse().unwrap())
            .unwrap();
        assert_eq!(
            (outcome.status(), outcome.flowers()),
            (Status::Solved, Some(1))
        );
    }

    let forgetful = Model::light_up_sat("nothing", |_, cnf| cnf.exactly(&cnf.decisions(), 0));
    assert_eq!(
        Solver::new()
            .model(forgetful)
            .solve(&UNIQUE.parse().unwrap())
            .unwrap_err()
            .kind(),
        ErrorKind::Input
    );
}
