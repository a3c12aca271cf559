use super::{Export, ModelFormat};
use crate::base::budget::Limits;
use crate::base::finding::Stop;
use crate::base::grid::Size;
use crate::base::random::seeded;
use crate::garden::families::{Doses, scattered};
use crate::light_up::{Objective, families};
use crate::models::Model;
use crate::puzzle::{Puzzle, Status};

fn export(model: &str) -> Export {
    Export::new(Model::named(model).unwrap())
}

#[test]
fn a_stopped_export_writes_nothing() {
    let board: Puzzle = families::planted(&mut seeded(1, 0), Size::new(50, 50), 0.2, 0.5).into();
    let doses = Doses {
        sites: 4,
        greens: 1,
        reds: 1,
    };
    let garden: Puzzle = scattered(&mut seeded(1, 0), Size::new(5, 5), 0.1, doses).into();
    for (export, format, puzzle) in [
        (export("sat-runs"), ModelFormat::Cnf, &board),
        (
            export("sat-cells").objective(Objective::Most),
            ModelFormat::Wcnf,
            &board,
        ),
        (export("ilp-cells"), ModelFormat::Lp, &board),
        (export("ilp-runs"), ModelFormat::Mps, &board),
        (
            export("sat-timeline").at_least(1),
            ModelFormat::Cnf,
            &garden,
        ),
    ] {
        let write = |limits: Limits| {
            let mut file = Vec::new();
            let export = export.clone().limits(limits);
            let written = export.write(&mut file, format, puzzle).unwrap();
            (written.complete(), file)
        };
        let whole = write(Limits::new());
        let mut stops = 0;
        loop {
            let written = write(Limits::of_polls(stops as u64));
            if written == whole {
                break;
            }
            assert_eq!(written, (Err(Stop::TimeLimit), Vec::new()));
            stops += 1;
        }
        assert!(stops > whole.1.len() >> 16, "{stops} polls for {format}");
    }
}

#[test]
fn a_stopped_second_opinion_refutes_nothing_that_is_true() {
    let unsolvable: Puzzle = families::pigeonhole(4).into();
    let open: Puzzle = "4x4:eBj".parse().unwrap();
    let optimum = include_str!("../../../../tests/cases/solutions/clasp-maxsat.out");
    for polls in 0..20 {
        let limits = Limits::of_polls(polls);
        let none = export("sat-cells")
            .limits(limits.clone())
            .decode("UNSAT".as_bytes(), &unsolvable)
            .unwrap();
        let best = export("sat-cells")
            .objective(Objective::Fewest)
            .limits(limits)
            .decode(optimum.as_bytes(), &open)
            .unwrap();
        assert_eq!(
            (none.outcome.status(), best.outcome.status()),
            (Status::Unsolvable, Status::Solved)
        );
        assert!(none.unverified.is_some() && best.unverified.is_some());
    }
}
