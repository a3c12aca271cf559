use rand::RngExt;

use super::auditor::{Auditor, Depth};
use super::*;
use crate::base::grid::Size;
use crate::base::random::seeded;
use crate::formula::{Backend, Probe};
use crate::garden::families as gardens;
use crate::light_up::encode::{ilp, sat};
use crate::light_up::families as boards;
use crate::light_up::rules::all_solutions;
use crate::{Answer, Limits, Model, Objective, Puzzle, Relation};

fn audit(model: &Model, puzzle: &Puzzle) -> AuditResult {
    Audit::new(model.clone())
        .limits(Limits::new().time(None))
        .run(puzzle)
        .unwrap()
        .complete()
        .unwrap()
}

#[test]
fn every_built_in_model_is_exact_on_the_seeded_boards() {
    for seed in 0..150 {
        let rng = &mut seeded(10, seed);
        let size = Size::new(rng.random_range(1..=6), rng.random_range(2..=6));
        let board = boards::any_family(rng, size, true);
        let solutions = all_solutions(&board).len() as u64;
        let puzzle = board.into();
        for model in Model::built_in()
            .iter()
            .filter(|model| model.applies_to(&puzzle))
        {
            let result = audit(model, &puzzle);
            assert_eq!(
                (result.verdict, result.tried),
                (Exactness::Exact, solutions),
                "{model:?} on {puzzle:?}"
            );
        }
    }
}

#[test]
fn every_built_in_model_is_exact_on_the_seeded_gardens() {
    for seed in 0..240 {
        let garden = gardens::any_family(&mut seeded(30, seed), 2 + seed as usize % 7, 6);
        let puzzle = garden.clone().into();
        for model in Model::built_in()
            .iter()
            .filter(|model| model.applies_to(&puzzle))
            .filter(|model| model.is_quick_on(&garden))
        {
            assert_eq!(
                audit(model, &puzzle).verdict,
                Exactness::Exact,
                "{model:?} on {puzzle:?}"
            );
        }
    }
}

/// Each constraint is dropped in turn, and the audit must notice exactly if the count changes.
#[test]
fn a_dropped_constraint_is_noticed_exactly_if_it_matters() {
    let mut loose = 0;
    for (seed, name) in itertools::iproduct!(0..12, ["sat-runs", "ilp-cells"]) {
        let board = boards::any_family(&mut seeded(60, seed), Size::new(3, 4), true);
        let backend = &mut Backend::new(Default::default());
        let whole = Model::named(name)
            .unwrap()
            .encode(&board.clone().into(), Objective::Any, backend)
            .unwrap();
        let constraints = whole.constraint_count();
        for dropped in 0..constraints {
            let kept: Vec<_> = (0..constraints).filter(|&kept| kept != dropped).collect();
            let formula = whole.keeping(&kept);
            let mut result = AuditResult::default();
            let depth = Depth {
                most_tries: u64::MAX,
                explains: false,
                is_up_to_symmetry: false,
            };
            let auditor = &mut Auditor::new(&mut result, backend, depth, &board.clone().into());
            super::board::audit(auditor, &board, &mut Probe::new(formula.clone())).unwrap();
            let mut models = 0;
            backend
                .enumerate(formula, |_| {
                    models += 1;
                    std::ops::ControlFlow::Continue(())
                })
                .unwrap();
            let expected = if models > all_solutions(&board).len() {
                Exactness::Loose
            } else {
                Exactness::Exact
            };
            assert_eq!(
                result.verdict, expected,
                "{name} without {dropped} on {board:?}"
            );
            loose += usize::from(expected == Exactness::Loose);
        }
    }
    assert!(loose > 50, "{loose}");
}

#[test]
fn the_constraint_that_loses_a_solution_is_named() {
    let sat = Model::light_up_sat("sat", |board, cnf| {
        sat::encode(
            board,
            sat::Lighting::Runs,
            crate::formula::AtMostOne::Ladder,
            cnf,
        )
        .unwrap();
        cnf.name_constraints(|| "hunch".to_owned());
        cnf.add_clause([!cnf.decisions()[0], !cnf.decisions()[5]]);
    });
    let ilp = Model::light_up_ilp("ilp", |board, linear| {
        ilp::encode(board, ilp::Rows::Runs, linear).unwrap();
        linear.name_constraints(|| "hunch".to_owned());
        linear.add_row(
            [(1, linear.decisions()[0]), (1, linear.decisions()[5])],
            Relation::AtMost,
            1,
        );
    });
    for model in [sat, ilp] {
        let puzzle = "4x4:p".parse().unwrap();
        let result = audit(&model, &puzzle);
        assert_eq!(
            result.describe().unwrap(),
            format!(
                "{} is tight: it loses a solution; guilty: hunch",
                model.name()
            )
        );
        assert!(
            matches!(result.witness, Some(Answer::Bulbs(bulbs)) if bulbs[1] == crate::Cell::new(2, 2))
        );
        for polls in 0..200 {
            let verdict = Audit::new(model.clone())
                .limits(Limits::of_polls(polls))
                .run(&puzzle)
                .unwrap()
                .value
                .verdict;
            assert!([Exactness::Unknown, Exactness::Tight].contains(&verdict));
        }
    }
}

#[test]
fn a_gardens_credit_is_set_against_its_flowers() {
    let puzzle = "1 3 1 1\n2 1 2".parse().unwrap();
    let verdict = |fixes: usize, flowers| {
        let model = Model::garden_sat("green first", move |_, cnf| {
            let doses = cnf.decisions();
            [doses[0], doses[3], !doses[2], !doses[1]]
                .into_iter()
                .take(fixes)
                .for_each(|dose| cnf.add_clause([dose]));
            cnf.reward(doses[0], flowers);
        });
        audit(&model, &puzzle).verdict
    };
    assert_eq!(
        [0, 1, 2].map(|flowers| verdict(4, flowers)),
        [Exactness::Tight, Exactness::Exact, Exactness::Loose]
    );
    assert_eq!(verdict(3, 1), Exactness::Loose);
}

#[test]
fn strength_is_measured() {
    let measure = |name, board: &str| {
        let audit = Audit::new(Model::named(name).unwrap())
            .objective(Objective::Most)
            .most_tries(1);
        let result = audit.run(&board.parse().unwrap()).unwrap().value;
        (result.verdict, result.fixed, result.relaxation)
    };
    assert_eq!(
        measure("ilp-cells", "4x4:p"),
        (Exactness::Unknown, Some(0), Some(4.0))
    );
    assert_eq!(
        measure("ilp-pairwise", "4x4:p"),
        (Exactness::Unknown, Some(0), Some(8.0))
    );
    assert_eq!(
        measure("sat-cells", ".2/2."),
        (Exactness::Exact, Some(2), None)
    );
}

#[test]
fn a_fault_is_the_only_reason_of_a_stopped_audit() {
    let reasons = |fault: Option<&str>| {
        let mut finding = crate::Finding::<AuditResult>::stopped(crate::Stop::Interrupted);
        finding.value.fault = fault.map(String::from);
        let line = finding.to_json();
        let record: serde_json::Value = serde_json::from_str(&line).unwrap();
        assert_eq!(line.matches("reason").count(), 1, "{line}");
        record["reason"].clone()
    };
    assert_eq!(reasons(None), "interrupted");
    assert_eq!(reasons(Some("it loses a solution")), "it loses a solution");
}
