//! A program written against the first release, which uses every public item that it had.
//! It must compile and pass in every later release. Never edit it.

use std::collections::{BTreeSet, HashSet};
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;
use std::time::Duration;

use bulbs::{
    Board, Cell, Cnf, Comparison, Count, Engine, Error, ErrorKind, Garden, Ground, Linear, Lit,
    Model, Objective, Outcome, Puzzle, Relation, Report, Solver, Status, Tile, Var, Verdict,
};

const UNIQUE: &str = "5x3:0a2gBb0B";
/// Its one flower is in the middle, whichever way round the two doses go.
const GARDEN: &str = "1 3 1 1\n2 1 2";

fn shared<T: Debug + Send + Sync + Unpin + 'static>() {}
fn data<T: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
fn value<T: Clone + Eq>() {}
fn word<T: Copy + Eq>() {}
fn key<T: Hash>() {}
fn ordered<T: Ord>() {}
fn shown<T: Display>() {}
fn cloned<T: Clone>() {}
fn defaulted<T: Default>() {}
fn parsed<T: FromStr<Err = Error>>() {}
fn failure<T: std::error::Error>() {}

macro_rules! each {
    ($has:ident: $($type:ty),+) => { $($has::<$type>();)+ };
}

#[test]
fn types_keep_their_traits() {
    each!(shared: Comparison, Model, Solver);
    each!(data: Board, Cell, Cnf, Count, Engine, Error, ErrorKind, Garden, Ground, Linear, Lit, Objective);
    each!(data: Outcome, Puzzle, Relation, Report, Status, Tile, Var, Verdict);
    each!(value: Board, Error, Garden, Puzzle);
    each!(word: Cell, Count, Engine, ErrorKind, Ground, Lit, Objective, Relation, Status, Tile, Var, Verdict);
    each!(key: Board, Cell, Garden, Ground, Lit, Puzzle, Tile, Var);
    each!(ordered: Cell, Lit, Var);
    each!(shown: Cell, Count, Engine, Error, Objective, Status, Verdict);
    each!(cloned: Comparison, Model, Outcome, Report, Solver);
    each!(defaulted: Comparison, Engine, Objective, Report, Solver, Verdict);
    each!(parsed: Board, Garden, Puzzle);
    each!(failure: Error);

    assert_eq!(serde_json::to_string(&Cell::new(2, 5)).unwrap(), "[2,5]");
    assert_eq!(
        [<&str>::from(Engine::Sat), <&str>::from(&Engine::Ilp)],
        ["sat", "ilp"]
    );
    assert_eq!(
        [<&str>::from(Objective::Most), <&str>::from(&Objective::Any)],
        ["most", "any"]
    );
    assert_eq!(
        (Objective::default(), Verdict::default()),
        (Objective::Any, Verdict::Undecided)
    );
    assert_eq!(Report::default().verdict(), Verdict::Undecided);
}

#[cfg(feature = "cli")]
#[test]
fn the_commands_items() {
    use clap::ValueEnum;

    let _: fn() -> std::process::ExitCode = bulbs::run_command;
    assert_eq!(
        <Engine as ValueEnum>::from_str("ilp", false),
        Ok(Engine::Ilp)
    );
    assert_eq!(
        <Objective as ValueEnum>::from_str("fewest", false),
        Ok(Objective::Fewest)
    );
}

#[test]
fn names_and_numbers_of_variants() {
    fn names<T: Display>(all: impl IntoIterator<Item = T>) -> String {
        all.into_iter()
            .map(|variant| variant.to_string())
            .collect::<Vec<_>>()
            .join(" ")
    }
    let statuses = [
        Status::Solved,
        Status::Unsolvable,
        Status::Unknown,
        Status::Invalid,
        Status::Failed,
    ];
    assert_eq!(names(statuses), "solved unsolvable unknown invalid failed");
    assert_eq!(
        names([Engine::Native, Engine::Sat, Engine::Ilp]),
        "native sat ilp"
    );
    assert_eq!(
        names([Objective::Any, Objective::Fewest, Objective::Most]),
        "any fewest most"
    );
    assert_eq!(
        names([Verdict::Agree, Verdict::Disagree, Verdict::Undecided]),
        "agree disagree undecided"
    );
    assert_eq!(
        names([Count::Exactly(1), Count::AtLeast(2), Count::Unknown]),
        "1 2+ unknown"
    );

    assert_eq!(statuses.map(|status| status as u8), [0, 1, 2, 3, 4]);
    assert_eq!(
        [Engine::Native, Engine::Sat, Engine::Ilp].map(|engine| engine as u8),
        [0, 1, 2]
    );
    assert_eq!(
        [ErrorKind::Input, ErrorKind::Usage, ErrorKind::Fault].map(|kind| kind as u8),
        [0, 1, 2]
    );
}

#[test]
fn puzzles_are_built_and_read() {
    let cell = Cell::new(1, 2);
    assert_eq!(
        (cell.row(), cell.column(), cell.to_string()),
        (1, 2, "r1c2".to_owned())
    );

    let board = Board::new(1, 3, vec![Tile::White, Tile::Clue(1), Tile::Wall]).unwrap();
    assert_eq!(
        (board.rows(), board.columns(), board.tile(cell)),
        (1, 3, Some(Tile::Clue(1)))
    );
    assert_eq!(
        board.white_cells().collect::<BTreeSet<_>>(),
        [Cell::new(1, 1)].into()
    );
    assert_eq!(".1#".parse(), Ok(board.clone()));

    let garden = Garden::new(1, 3, vec![Ground::Site, Ground::Land, Ground::Site], 1, 1).unwrap();
    assert_eq!(
        (
            garden.rows(),
            garden.columns(),
            garden.greens(),
            garden.reds()
        ),
        (1, 3, 1, 1)
    );
    assert_eq!(
        (garden.ground(cell), garden.sites().count()),
        (Some(Ground::Land), 2)
    );
    assert_eq!(GARDEN.parse(), Ok(garden.clone()));
    assert!(Garden::new(1, 2, vec![Ground::Site, Ground::Lake], 1, 1).is_err());

    let both = HashSet::from([Puzzle::from(board.clone()), Puzzle::from(garden.clone())]);
    assert_eq!(
        both,
        [Puzzle::LightUp(board), Puzzle::Garden(garden)].into()
    );
    assert_eq!(
        Puzzle::parse_all("2x2:d\n2x2:Bc").map(|all| all.len()),
        Ok(2)
    );

    let error = Puzzle::parse_all("2x2:d\n2x2:c").unwrap_err();
    assert_eq!((error.kind(), error.line()), (ErrorKind::Input, Some(2)));
}

#[test]
fn solvers_solve_and_count() {
    let (board, garden): (Puzzle, Puzzle) = (UNIQUE.parse().unwrap(), GARDEN.parse().unwrap());
    let outcome = Solver::new()
        .threads(2)
        .time_limit(Some(Duration::from_secs(600)))
        .solve(&board)
        .unwrap();
    assert_eq!(
        (outcome.status(), outcome.engine(), outcome.model()),
        (Status::Solved, Some(Engine::Native), None)
    );
    assert_eq!(
        outcome.bulbs(),
        Some(vec![Cell::new(1, 4), Cell::new(2, 3), Cell::new(3, 2)])
    );
    assert_eq!(
        (outcome.fell_back_from(), outcome.reason(), outcome.count()),
        (None, None, None)
    );
    let _: Duration = outcome.elapsed();

    let outcome = Solver::default()
        .engine(Engine::Ilp)
        .fallback(false)
        .solve(&garden)
        .unwrap();
    assert_eq!(
        (outcome.flowers(), outcome.bound(), outcome.model()),
        (Some(1), Some(1), Some("ilp-waves"))
    );
    assert_eq!(
        (outcome.green(), outcome.red()),
        (Some(vec![Cell::new(1, 1)]), Some(vec![Cell::new(1, 3)]))
    );

    let most = Solver::new().objective(Objective::Most);
    assert_eq!(
        most.solve(&"2x2:Bc".parse().unwrap())
            .unwrap()
            .bulbs()
            .map(|bulbs| bulbs.len()),
        Some(2)
    );
    assert_eq!(most.solve(&garden).unwrap_err().kind(), ErrorKind::Usage);

    let counts = [100, 24, 0].map(|limit| Solver::new().count(&"4x4:p".parse().unwrap(), limit));
    assert_eq!(
        counts,
        [
            Ok(Count::Exactly(24)),
            Ok(Count::AtLeast(24)),
            Ok(Count::AtLeast(1))
        ]
    );
}

#[test]
fn models_are_named_read_and_compared() {
    let board: Puzzle = UNIQUE.parse().unwrap();
    let named = Model::named("sat-runs").unwrap();
    assert_eq!(
        (named.name(), named.engine(), named.applies_to(&board)),
        ("sat-runs", Engine::Sat, true)
    );
    assert!(Model::built_in().len() >= 16);
    let file = "version = 1\npuzzle = 'light-up'\nengine = 'ilp'\nformulation = 'runs'";
    let read = Model::from_toml("mine", file).unwrap();

    let comparison = Comparison::new()
        .engines([Engine::Native])
        .model(named)
        .model(read);
    let report = comparison
        .objective(Objective::Fewest)
        .time_limit(None)
        .count_up_to(5)
        .run(&board)
        .unwrap();
    let said: Vec<_> = report
        .outcomes()
        .map(|(name, outcome)| (name, outcome.count()))
        .collect();
    assert_eq!(
        said,
        ["native", "sat-runs", "mine"].map(|name| (name, Some(Count::Exactly(1))))
    );
    assert_eq!(
        (report.verdict(), report.disagreements()),
        (Verdict::Agree, &[] as &[String])
    );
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
        assert_eq!(
            Solver::new().model(model).count(&"...".parse().unwrap(), 9),
            Ok(Count::Exactly(3))
        );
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
