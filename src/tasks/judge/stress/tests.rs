use std::sync::{Arc, Mutex};

use serde_json::json;

use super::Stress;
use crate::{Audit, Comparison, Engine, ErrorKind, Handle, Limits, Model, PuzzleKind, Verdict};

/// A test of a model that allows no bulb.
fn of_a_dark_model() -> Stress {
    let dark = Model::light_up_sat("dark", |_, cnf| cnf.exactly(&cnf.decisions(), 0));
    Stress::new(PuzzleKind::LightUp).comparison(Comparison::new().model(dark))
}

#[test]
fn a_stopped_test_keeps_a_true_failure_or_claims_nothing() {
    let few = Model::light_up_sat("few", |_, cnf| cnf.exactly(&cnf.decisions(), 1));
    let comparison = Comparison::new()
        .engines([Engine::Native])
        .model(few.clone());
    let stress = Stress::new(PuzzleKind::LightUp).comparison(comparison);
    let mut failures = 0;
    for polls in 0..60 {
        let limited = stress.clone().limits(Limits::of_polls(polls));
        let found = limited.run().unwrap();
        if let Some(failure) = found.value.failures.first() {
            let audit = Audit::new(few.clone());
            let audited = audit.run(&failure.puzzles[0]).unwrap();
            assert!(audited.value.fault.is_some());
            assert_eq!(found.value.verdict, Verdict::Disagree);
            failures += 1;
        } else {
            assert!(found.stop.is_some() && found.value.cases <= polls);
            assert_eq!(found.value.verdict, Verdict::Undecided);
        }
    }
    assert!((1..60).contains(&failures));
}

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
    let found = Stress::new(PuzzleKind::LightUp)
        .comparison(Comparison::new().model(dark))
        .limits(Limits::new().handle(handle))
        .run()
        .unwrap();
    assert!(found.stop.is_some());
    assert_eq!(found.value.failures.len(), 1);
}

#[test]
fn progress_is_that_of_the_cases_and_not_of_an_engine() {
    let seen = Arc::new(Mutex::new(Vec::new()));
    let log = seen.clone();
    let handle = Handle::observed_by(move |progress| log.lock().unwrap().push(progress));
    let found = Stress::new(PuzzleKind::Garden)
        .cases(10)
        .limits(Limits::new().handle(handle))
        .run()
        .unwrap();
    assert_eq!(found.value.verdict, Verdict::Agree);
    let tenths: Vec<_> = (1..10).map(|case| f64::from(case) / 10.0).collect();
    assert_eq!(*seen.lock().unwrap(), tenths);
}

#[test]
fn shrinking_is_a_stage() {
    let handle = Handle::new();
    let stress = of_a_dark_model().limits(Limits::new().handle(handle.clone()));
    assert_eq!(stress.run().unwrap().stop, None);
    assert_eq!(handle.stage(), Some("shrinking"));
    assert_eq!(handle.progress(), 0.0);
}

#[test]
fn a_result_is_its_own_record() {
    let record = serde_json::to_value(of_a_dark_model().run().unwrap()).unwrap();
    assert_eq!(record["verdict"], json!("disagree"));
    let failure = &record["failures"][0];
    assert_eq!(failure["contender"], json!("dark"));
    assert_eq!(failure["input"], json!("1\n1\n-2\n"));
    assert_eq!(failure["borderline"], json!(false));
    assert!(failure["disagreements"][0].is_string() && failure["audit"].is_object());
}

#[test]
fn one_contender_is_refused() {
    for puzzle in [PuzzleKind::LightUp, PuzzleKind::Garden] {
        let twice_the_same = Comparison::new().engines([Engine::Sat, Engine::Sat]);
        let stress = Stress::new(puzzle).comparison(twice_the_same);
        assert_eq!(stress.run().unwrap_err().kind(), ErrorKind::Usage);
    }
}
