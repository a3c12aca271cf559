use std::sync::{Arc, Mutex};

use super::Stress;
use crate::{Comparison, Engine, ErrorKind, Handle, Limits, Model, PuzzleKind};

#[test]
fn a_stopped_test_keeps_a_true_failure_or_claims_nothing() {
    let few = Model::light_up_sat("few", |_, cnf| cnf.exactly(&cnf.decisions(), 1));
    let comparison = Comparison::new()
        .engines([Engine::Native])
        .model(few.clone());
    let stress = Stress::new(PuzzleKind::LightUp).comparison(comparison);
    let mut failures = 0;
    for polls in 0..60 {
        let found = stress.run(&Limits::of_polls(polls)).unwrap();
        match &found.value.failure {
            Some(failure) => {
                let audited = crate::Audit::new(few.clone())
                    .run(&failure.puzzles[0])
                    .unwrap();
                assert!(audited.value.fault.is_some());
            }
            None => assert!(found.stop.is_some() && found.value.cases <= polls),
        }
        failures += usize::from(found.value.failure.is_some());
    }
    assert!((1..60).contains(&failures));
}

#[cfg(feature = "cli")]
#[test]
fn a_test_that_is_stopped_while_shrinking_keeps_its_failure() {
    let handle = Handle::new();
    let watched = handle.clone();
    let dark = Model::light_up_sat("dark", move |_, cnf| {
        if watched.stage() == Some("shrinking") {
            watched.cancel();
        }
        cnf.exactly(&cnf.decisions(), 0);
    });
    let comparison = Comparison::new().model(dark);
    let found = Stress::new(PuzzleKind::LightUp)
        .comparison(comparison)
        .run(&Limits::new().handle(handle))
        .unwrap();
    assert!(found.stop.is_some() && found.value.failure.is_some());
}

#[test]
fn progress_is_that_of_the_cases_and_not_of_an_engine() {
    let seen = Arc::new(Mutex::new(Vec::new()));
    let log = seen.clone();
    let handle = Handle::observed_by(move |progress| log.lock().unwrap().push(progress));
    let _ = Stress::new(PuzzleKind::Garden)
        .cases(10)
        .run(&Limits::new().handle(handle))
        .unwrap();
    assert_eq!(
        *seen.lock().unwrap(),
        (1..10)
            .map(|case| f64::from(case) / 10.0)
            .collect::<Vec<_>>()
    );
}

#[cfg(feature = "cli")]
#[test]
fn shrinking_is_a_stage() {
    let dark = Model::light_up_sat("dark", |_, cnf| cnf.exactly(&cnf.decisions(), 0));
    let (stress, handle) = (
        Stress::new(PuzzleKind::LightUp).comparison(Comparison::new().model(dark)),
        Handle::new(),
    );
    let _ = stress.run(&Limits::new().handle(handle.clone())).unwrap();
    assert_eq!(
        (handle.stage(), handle.progress()),
        (Some("shrinking"), 0.0)
    );
}

#[test]
fn one_contender_is_refused() {
    for puzzle in [PuzzleKind::LightUp, PuzzleKind::Garden] {
        let stress =
            Stress::new(puzzle).comparison(Comparison::new().engines([Engine::Sat, Engine::Sat]));
        assert_eq!(
            stress.run(&Limits::new()).unwrap_err().kind(),
            ErrorKind::Usage
        );
    }
}
