//! Each task, from its request to its data. Their exactness is tested inside the library.

use std::sync::mpsc;

use bulbs::draw::Screen;
use bulbs::formulation::ModelFormat;
use bulbs::prove::ProofVerdict;
use bulbs::{
    Answer, Cell, Check, Comparison, ErrorKind, Export, Format, GardenGenerator, Handle, Judgement,
    Limits, Model, Picture, Prover, Puzzle, PuzzleKind, Ruling, Solver, Stop, Stress, Sweep,
    Verdict, Workspace, Writer, Written, analyze,
};

const UNIQUE: &str = "5x3:0a2gBb0B";

fn puzzle(text: &str) -> Puzzle {
    text.parse().unwrap()
}

#[test]
fn puzzles_and_answers_are_written() {
    let (board, square) = (puzzle(UNIQUE), puzzle("2x2:Bc"));
    let outcome = Solver::new().solve(&board).unwrap();
    assert_eq!(
        Written::outcome(Format::Text, &board, &outcome)
            .unwrap()
            .text,
        "0.2*.\n..*..\n#*.0#\n"
    );
    assert_eq!(
        Written::outcome(Format::Text, &square, &outcome)
            .unwrap_err()
            .kind(),
        ErrorKind::Usage
    );
    let lossy = Written::position(Format::Tatham, &"*./..".parse().unwrap()).unwrap();
    assert_eq!((lossy.text.as_str(), lossy.warnings.len()), ("2x2:d\n", 1));

    let (mut writer, mut out) = (Writer::new(Format::Judge), Vec::new());
    [&square, &square]
        .into_iter()
        .for_each(|puzzle| assert!(writer.puzzle(&mut out, puzzle).unwrap().is_empty()));
    writer.finish(&mut out).unwrap();
    assert_eq!(out, b"2\n2\n-1 -2\n-2 -2\n2\n-1 -2\n-2 -2\n");
    assert_eq!(
        Picture::of_puzzle(&puzzle("1 3 1 1\n2 0 2")).text(Screen::Plain),
        ".~.\n"
    );
}

#[test]
fn answers_are_judged() {
    let puzzles = [puzzle("2x2:d"), puzzle("2x2:1c")];
    let read = |text: &str| Answer::read_strictly(text.as_bytes(), &puzzles);
    let rule = |jury: &str, text: &str| {
        Check::new()
            .jury(read(jury).unwrap())
            .rule(&puzzles, read(text).as_deref())
            .0
    };
    let (right, wrong) = ("1 0 0 1 no solution", "1 1 0 0 no solution");
    assert_eq!(
        [right, wrong, "1"].map(|text| rule(right, text)),
        [Ruling::Accepted, Ruling::WrongAnswer, Ruling::WrongFormat]
    );
    assert_eq!(rule(wrong, right), Ruling::JuryFailure);

    let assessment = Check::new()
        .run(&puzzles[0], &Answer::Bulbs(vec![Cell::new(1, 1)]))
        .unwrap();
    assert_eq!(
        (assessment.verdict, &assessment.violations[0].cells),
        (Judgement::Wrong, &vec![Cell::new(2, 2)])
    );
    assert!(
        Check::new()
            .run(&puzzles[0], &Answer::Bulbs(vec![Cell::new(3, 1)]))
            .is_err()
    );
    assert!(Check::new().run(&puzzles[0], &Answer::Flowers(1)).is_err());
}

#[test]
fn a_proof_is_made_and_checked_in_memory() {
    let proof = Prover::new().prove(&UNIQUE.parse().unwrap());
    let proof = proof.unwrap().complete().unwrap();
    assert_eq!(proof.verdict, ProofVerdict::Unique);
    let open = |name: &str| {
        let found = proof.files.iter().find(|(known, _)| *known == name);
        found
            .map(|(_, file)| file.as_slice())
            .ok_or(std::io::ErrorKind::NotFound.into())
    };
    assert!(Prover::new().check(open).unwrap().value().holds);
}

#[test]
fn a_model_goes_out_and_an_answer_comes_back() {
    let (export, board, mut file) = (
        Export::new(Model::named("sat-cells").unwrap()),
        puzzle("2x2:d"),
        Vec::new(),
    );
    export
        .write(&mut file, ModelFormat::Cnf, &board)
        .unwrap()
        .complete()
        .unwrap();
    assert!(String::from_utf8(file).unwrap().contains("p cnf 4 8"));
    let decoded = export
        .decode("SAT\n1 -2 -3 4 0".as_bytes(), &board)
        .unwrap();
    assert_eq!(
        decoded.outcome.bulbs(),
        Some(vec![Cell::new(1, 1), Cell::new(2, 2)])
    );
}

#[test]
fn a_wrong_model_is_stressed_and_reported() {
    let dark = Model::light_up_sat("dark", |_, cnf| cnf.exactly(&cnf.decisions(), 0));
    let stress = Stress::new(PuzzleKind::LightUp).comparison(Comparison::new().model(dark));
    let failure = stress.run().unwrap().into_value().failures.remove(0);
    assert_eq!(failure.input, b"1\n1\n-2\n");

    let mut sweep = Sweep::new();
    let line = failure.report.to_json(&failure.puzzles[0], "case", 1);
    sweep
        .read(line.as_bytes(), |warning| panic!("{warning}"))
        .unwrap();
    let summary = sweep.summary();
    let solved: Vec<_> = summary
        .standings
        .iter()
        .map(|standing| standing.solved)
        .collect();
    assert_eq!(
        (summary.verdicts, solved),
        (vec![Verdict::Disagree], vec![1, 1, 1, 0])
    );
}

#[test]
fn a_handle_shows_progress_and_cancels() {
    let (sender, seen) = mpsc::channel();
    let handle = Handle::observed_by(move |progress| sender.send(progress).unwrap());
    let limits = Limits::new().handle(handle.clone());
    let mut series = GardenGenerator::new(9, 9).series(1, 4, &limits).unwrap();
    assert_eq!(series.by_ref().take(3).count(), 3);
    assert_eq!(
        (seen.try_iter().collect::<Vec<_>>(), handle.progress()),
        (vec![0.25, 0.5], 0.5)
    );

    handle.cancel();
    assert_eq!(
        (series.next(), series.stop()),
        (None, Some(&Stop::Interrupted))
    );
    assert_eq!(
        analyze(&UNIQUE.parse().unwrap(), &limits).unwrap().stop(),
        Some(&Stop::Interrupted)
    );
}

#[test]
fn a_workspace_changes_no_result() {
    let workspace = &mut Workspace::new();
    for (board, count) in [("4x4:p", 24), (UNIQUE, 1), ("2x2:1c", 0), ("4x4:p", 24)] {
        let counted = Solver::new()
            .count_in(&board.parse().unwrap(), None, workspace)
            .unwrap();
        assert_eq!(counted.value().to_string(), count.to_string());
    }
}

#[test]
fn a_sat_solver_brings_its_engine() {
    let missing = bulbs::Program::parse("no-such-solver").unwrap();
    let error = Solver::new()
        .sat_solver(missing)
        .solve(&puzzle(UNIQUE))
        .unwrap_err();
    assert!(
        error.cause().contains("`no-such-solver` was not found"),
        "{error}"
    );
}
