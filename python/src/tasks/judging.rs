//! `check`, `reward`, `stress`, `judge` and `suite`.

use std::num::NonZeroU32;
use std::path::PathBuf;

use bulbs::formats::Origin;
use bulbs::judge::{Failure, Layout, Test, position_to_judge};
use bulbs::{Answer, Check, Error, Judge, Judgement, Limits, Picture, Stress, Suite, Workspace};
use pyo3::prelude::*;

use crate::contenders::Contenders;
use crate::error::{refusal, warn};
use crate::options::{Given, Options};
use crate::puzzle::Sheet;
use crate::record::{Drawing, Drawn, versioned};
use crate::watch::{Watch, with_head_start};

/// The puzzles of a failure, and its picture.
type Exhibit = (Vec<Sheet>, Drawing);
type Files = Vec<(PathBuf, Vec<u8>)>;

fn origin(options: &Options) -> PyResult<Option<Origin>> {
    match options.get::<i64>("origin")? {
        None => Ok(None),
        Some(0) => Ok(Some(Origin::Zero)),
        Some(1) => Ok(Some(Origin::One)),
        Some(_) => Err(refusal("origin: expected 0 or 1")),
    }
}

/// The answer is `prose`, or the `json` of a solve. With neither, the marks are judged.
#[pyfunction]
pub fn check(sheet: &Sheet, options: Options) -> PyResult<Drawn> {
    let prose: Option<String> = options.get("prose")?;
    let Some(text) = options.get("json")?.or(prose.clone()) else {
        return check_marks(sheet, &options);
    };
    let origin = origin(&options)?;
    let puzzle = sheet.puzzle();
    let read = Answer::read_counting_from(text.as_bytes(), std::slice::from_ref(puzzle), origin);
    let answer = match read {
        // Its warnings are of the prose round an answer.
        Ok((mut answers, _)) => answers.pop(),
        Err(_) if prose.is_some() => None,
        Err(error) => return Err(refusal(error.cause())),
    };
    let assessment = with_head_start(options.py(), puzzle, options.limits()?, |limits| {
        let check = Check::new().limits(limits);
        match &answer {
            Some(answer) => check.run(puzzle, answer),
            None => check.run_reply(puzzle, &text, origin, &mut Workspace::new()),
        }
    })?;
    let record = sheet.about(&assessment);
    let entry = sheet.entry.clone();
    let drawing = Drawing::of(move || Some(assessment.picture(entry.puzzle(), answer.as_ref()?)));
    Ok((record, drawing))
}

fn check_marks(sheet: &Sheet, options: &Options) -> PyResult<Drawn> {
    let position = position_to_judge(&sheet.entry).map_err(refusal)?;
    let assessment = with_head_start(options.py(), sheet.puzzle(), options.limits()?, |limits| {
        Check::new().limits(limits).run_position(&position)
    })?;
    let record = sheet.about(&assessment);
    let drawing = Drawing::of(move || Some(assessment.picture_of_position(&position)));
    Ok((record, drawing))
}

#[pyfunction]
pub fn reward(sheet: &Sheet, reply: &[u8], options: Options) -> PyResult<bool> {
    let origin = origin(&options)?;
    let reply = String::from_utf8_lossy(reply);
    let puzzle = sheet.puzzle();
    let assessment = with_head_start(options.py(), puzzle, options.limits()?, |limits| {
        let check = Check::new().limits(limits);
        check.run_reply(puzzle, &reply, origin, &mut Workspace::new())
    })?;
    if assessment.verdict == Judgement::Unknown {
        let cause = &assessment.messages[0];
        warn(options.py(), format_args!("the reward is 0, as {cause}"))?;
    }
    Ok(assessment.verdict == Judgement::Correct)
}

#[pyfunction]
pub fn check_judge_limits(input: &[u8], options: Options) -> PyResult<String> {
    let legality = bulbs::check_judge_limits(input, options.parsed("puzzle")?).map_err(refusal)?;
    for warning in &legality.warnings {
        warn(options.py(), warning)?;
    }
    Ok(versioned(legality))
}

#[pyfunction]
pub fn stress(options: Options) -> PyResult<(String, Vec<Exhibit>)> {
    let mut watch = Watch::new();
    let contenders = Contenders::of(&options, &mut watch)?;
    let limits = watch.limits(options.limits()?);
    let stress = Stress::new(options.required("kind")?)
        .vary(contenders.are_default())
        .given(options.get("seed")?, Stress::seed)
        .given(options.get("cases")?, Stress::cases)
        .given(options.get("max_size")?, Stress::max_side)
        .unsolvable(options.or_default("unsolvable")?)
        .up_to_symmetry(options.or_default("up_to_symmetry")?)
        .keep_going(options.or_default("keep_going")?);
    let finding = watch.run(options.py(), || {
        let comparison = contenders.comparison(&limits)?;
        stress.comparison(comparison).limits(limits).run()
    })?;
    let result = finding.into_value();
    let record = versioned(&result);
    Ok((record, result.failures.into_iter().map(exhibit).collect()))
}

fn exhibit(failure: Failure) -> Exhibit {
    let puzzles = failure.puzzles.iter().cloned().zip(1..);
    let sheets = puzzles.map(|(puzzle, index)| Sheet::generated(puzzle, index));
    let sheets = sheets.collect();
    let drawing = Drawing::of(move || {
        let bare = || failure.puzzles.get(failure.place).map(Picture::of_puzzle);
        failure.picture().or_else(bare)
    });
    (sheets, drawing)
}

#[pyfunction]
pub fn judge(options: Options) -> PyResult<(String, Vec<Exhibit>)> {
    let mut watch = Watch::new();
    let programs = Contenders::of(&options, &mut watch)?.programs;
    let program = programs.first();
    let program = program.ok_or_else(|| refusal("there is no program to judge"))?;
    let kind = options.required("kind")?;
    let memory_mb: Option<NonZeroU32> = options.get("memory_limit")?;
    let inputs: Option<Vec<(String, Vec<u8>)>> = options.get("tests")?;
    let judge = Judge::new(kind)
        .given(options.get("seed")?, Judge::seed)
        .given(memory_mb.map(|mb| mb.get().into()), Judge::memory_limit)
        .limits(watch.limits(options.limits()?));
    let for_the_engines = watch.limits(Limits::new());
    let read = |(name, input): (String, Vec<u8>)| {
        let test = Test::read(&name, input.as_slice(), kind, &for_the_engines);
        test.map_err(|error| error.within(&name))
    };
    let result = watch.run(options.py(), || {
        let tests = inputs.map(|inputs| inputs.into_iter().map(read).collect());
        judge.given(tests.transpose()?, Judge::tests).run(program)
    })?;
    let record = versioned(&result);
    Ok((record, result.failure.into_iter().map(exhibit).collect()))
}

/// It gives the files, and writes none.
#[pyfunction]
pub fn suite(options: Options) -> PyResult<(String, Files)> {
    let mut watch = Watch::new();
    let programs = Contenders::of(&options, &mut watch)?.programs;
    let layout: Layout = options.required("layout")?;
    let limits = watch.limits(options.limits()?);
    let mut suite = Suite::new(options.required("kind")?)
        .given(options.get("seed")?, Suite::seed)
        .limits(limits.clone());
    watch.run(options.py(), || -> Result<_, Error> {
        for program in &programs {
            suite = suite.program(program.built(&limits)?);
        }
        let made = suite.run()?.into_value();
        Ok((versioned(&made), layout.files(&made, &programs)?))
    })
}
