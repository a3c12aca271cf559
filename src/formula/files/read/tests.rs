use rand::RngExt;

use super::*;
use crate::base::random::seeded;
use crate::formula::{Backend, Formula};

/// Each has an optimum of 3, with `a` alone of its decisions set.
const FILES: [&str; 5] = [
    "c soft clauses count where they hold\nh -1 -2 0\n2 1 0\n1 -1 -2 9000000000 0\n1 2 0\n",
    "p wcnf 2 3 9\n9 -1 -2 0\n3 1 0\n1 2\n0\n",
    "\\* PuLP *\\\nMaximize\nOBJ: 0.5 a + f + 1\nSubject To\n_C1: 2f - 3e+0 a <= 0\n\
     ab: a + b\n =< 1\nBounds\n f free\n -3 <= i <= 2.5\nGenerals\ni\nBinaries\na b\nEnd\n",
    "*SENSE:Maximize\nNAME x\nROWS\n N OBJ\n L _C1\n G r\n\
     COLUMNS\n M 'MARKER' 'INTORG'\n a _C1 -3.5e+00 r 1\n i OBJ 1 _C1 1\n b r 1\n M 'MARKER' \
     'INTEND'\nRANGES\n R r 1\nBOUNDS\n BV BND a\n FR BND i\nENDATA\n",
    "NAME\r\nROWS\r\n N cost\r\n E one\r\nCOLUMNS\r\n a cost -2 one 1\r\n b one 1\r\n\
     RHS\r\n one 1 cost 1\r\nENDATA\r\n",
];

fn optimum(text: &str) -> Result<Option<(i64, Vec<bool>)>, String> {
    let backend = &mut Backend::new(Default::default());
    let expected = Expected {
        decisions: &["a".to_owned(), "b".to_owned()],
        numbering: super::Numbering::InOrder,
        has_objective: true,
        has_positive_optimum: &|| true,
        backend,
    };
    let formula = read_formula(text, &expected).map_err(|error| error.to_string())?;
    let best = backend
        .maximise(formula, None)
        .complete()
        .map_err(|stop| stop.to_string())?;
    Ok(best.map(|best| (best.value, best.decisions)))
}

#[test]
fn each_format_is_read() {
    for file in FILES {
        assert_eq!(optimum(file), Ok(Some((3, vec![true, false]))), "{file}");
    }
    assert_eq!(
        optimum("Minimize\nSubject To\nBounds\n 2 <= a <= 1\nEnd"),
        Ok(None)
    );
}

#[test]
fn comments_say_which_variable_a_decision_is() {
    for names in [
        "c 7 a\nc 1 b",
        "c var a = 7\nc b: 1",
        "c 7 -> a\nc 1 -> b\nc 2 other",
    ] {
        assert_eq!(
            optimum(&format!("h -7 -1 0\nh 2 0\n3 7 0\n1 1 0\n{names}")),
            Ok(Some((3, vec![true, false])))
        );
    }
}

/// The best objective of a file without decisions, which need not be whole.
fn real_optimum(text: &str) -> Result<Option<f64>, String> {
    let backend = &mut Backend::new(Default::default());
    let expected = Expected {
        decisions: &[],
        numbering: super::Numbering::InOrder,
        has_objective: true,
        has_positive_optimum: &|| false,
        backend,
    };
    let Formula::Linear(mut linear) =
        read_formula(text, &expected).map_err(|error| error.to_string())?
    else {
        return Err("it was read as DIMACS".to_owned());
    };
    // The search stops short of gains below 1.
    const SCALE: f64 = 1e4;
    linear.offset *= SCALE;
    for column in &mut linear.columns {
        column.reward *= SCALE;
    }
    let best = backend
        .best_values(&linear)
        .map_err(|stop| stop.to_string())?;
    Ok(best.map(|values| linear.objective_at(&values) / SCALE))
}

#[track_caller]
fn assert_optimum(text: &str, expected: Option<f64>) {
    let found = real_optimum(text);
    let is_right = match (&found, expected) {
        (Ok(Some(found)), Some(expected)) => (found - expected).abs() < 1e-3,
        _ => found == Ok(expected),
    };
    assert!(is_right, "{found:?} is not {expected:?} in\n{text}");
}

#[test]
fn the_forms_of_lp_are_read() {
    for (text, best) in [
        ("max x st x <= 2.5 gen x end", Some(2.0)),
        (
            "/* a\n comment */ MAXIMUM 2x 3y + 4\nsuch  that\n x <= 1 y <= 2\nend",
            Some(12.0),
        ),
        (
            "max\n max: x\nst\n end: x <= 3\n 2: x >= -inf\n x <= 1e30\nbin\ngen\nsemi\nsos\nend",
            Some(3.0),
        ),
        (
            "max x[0,-1] + x(1) st -1 <= x[0,-1] + x(1) + 1 <= 4 end",
            Some(3.0),
        ),
        ("min x st r: 2 <= x <= 4 end", Some(-2.0)),
        ("max x st x <= 9\nLazy Constraints\n x <= 4\nend", Some(4.0)),
        ("max x bin x bounds x <= 5 end", Some(5.0)),
        (
            "max\n 2 * x + 3 bin\nst\n c: bin + x <= 4\nbounds\n bin <= 1.5\ngen\n bin\nend",
            Some(9.0),
        ),
        ("max x bounds x <= -1 end", None),
        ("max x bounds -inf <= x <= -1.5 gen x end", Some(-2.0)),
        ("min x st x >= -7 bounds x Free end", Some(7.0)),
        ("max x st x >= inf end", None),
        ("st empty: >= 1 end", None),
        (
            "max y st y - 10000000 z <= 0\n 10000000 z <= 9999999 bounds y <= 1 bin z end",
            Some(0.0),
        ),
    ] {
        assert_optimum(text, best);
    }
}

#[test]
fn the_forms_of_mps_are_read() {
    const ROWS: &str = "ROWS\n N cost\n N other\n L top\nCOLUMNS\n";
    const INTEGER: &str =
        " M 'MARKER' 'INTORG'\n x cost 1 top 1\n M 'MARKER' 'INTEND'\nRHS\n R top 7.5\n";
    for sense in [
        "OBJSENSE MAX",
        "objsense maximize",
        "OBJSENSE\nMax",
        " OBJSENSE\n  MAXIMIZE",
        "*SENSE:Maximize",
    ] {
        assert_optimum(&format!("{sense}\n{ROWS}{INTEGER}ENDATA"), Some(1.0));
    }
    for (rest, best) in [
        ("BOUNDS\n LO B x 0", Some(7.0)),
        ("bounds\n PL x", Some(7.0)),
        ("BOUNDS\n BV x 1", Some(1.0)),
        ("BOUNDS\n UP B x 3\n UP B x 2", Some(3.0)),
        ("BOUNDS\n UP B x -3", None),
        ("BOUNDS\n MI B x 0\n UP B x -3", Some(-3.0)),
        (" R cost -2D0 other 5", Some(3.0)),
        ("RANGES\n R top 2", None),
        ("RANGES\n R top 1e30\nSOS", Some(1.0)),
        ("OBJNAME other", Some(0.0)),
    ] {
        assert_optimum(
            &format!("OBJSENSE MAX\n{ROWS}{INTEGER}{rest}\nENDATA"),
            best,
        );
    }
    let fixed = "ROWS\n N  my cost\n G  my row\n\
                 COLUMNS\n    my x      my cost   2              my row    1\nRHS\n";
    assert_optimum(
        &format!("{fixed}              my row    3\nENDATA"),
        Some(-6.0),
    );
}

#[test]
#[ignore = "needs PuLP, Pyomo, highspy, glpsol and cbc"]
fn models_that_other_tools_write_have_the_optimum_that_highs_finds() {
    const MODELS: usize = 60;
    /// LP and MPS from each of the five tools, and GLPK's fixed MPS.
    const FILES_PER_MODEL: usize = 11;
    let folder = tempfile::tempdir().unwrap();
    let script = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/programs/linear_models.py"
    );
    let mut python = std::process::Command::new("python3");
    let output = python
        .arg(script)
        .arg(folder.path())
        .arg(MODELS.to_string())
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );

    let optima = String::from_utf8(output.stdout).unwrap();
    assert_eq!(optima.lines().count(), MODELS * FILES_PER_MODEL);
    for (file, best) in optima.lines().map(|line| line.split_once(' ').unwrap()) {
        assert_optimum(
            &std::fs::read_to_string(folder.path().join(file)).unwrap(),
            best.parse().ok(),
        );
    }
}

#[test]
fn a_broken_file_gets_its_line_and_cause() {
    for (file, error) in [
        ("", "line 1: there is no formula"),
        ("p cnf 2 1\n1 2 0", "line 1: a plain CNF has no objective"),
        (
            "c\np wcnf 2 2 5\n5 1 0",
            "line 2: the header promises 2 clauses",
        ),
        ("p wcnf 2 1 5\n5 3 0", "line 2: 3 is past the 2 variables"),
        ("h 1 0\nh 1 2", "line 2: the last clause does not end"),
        ("h 1 x 0", "line 1: `x` is not a literal"),
        ("1 2 0\n2 0", "line 1: no clause is hard"),
        ("Max\n a\nst\n a + b <=\nEnd", "line 5: expected a number"),
        (
            "Max\n a\nst\n a <= 1 + b\n a >= 0\nEnd",
            "line 4: expected only a number",
        ),
        (
            "Max\n [ a * b ]\nEnd",
            "line 2: quadratic terms are not supported",
        ),
        (
            "Max\n a\nst\n a = 1 -> b = 0\nEnd",
            "line 4: indicator constraints are not",
        ),
        (
            "Max\n a\nSemi-Continuous\n s\nEnd",
            "line 4: semi-continuous variables are not",
        ),
        (
            "Max\n a\nSOS\n s: S1:: a:1 b:2\nEnd",
            "line 4: SOS constraints are not",
        ),
        (
            "Max\n a\nGeneral Constraints\n g: a = MAX ( b )\nEnd",
            "line 4: general constraints",
        ),
        (
            "Max\n a \u{2212} b\nEnd",
            "line 2: `\u{2212} b` is not part",
        ),
        ("Max\n 1,5 a\nEnd", "line 2: `,5 a` is not part"),
        ("Max\n nan a\nEnd", "line 2: `nan` is not a number"),
        ("Max\n inf a\nEnd", "line 2: `inf` is past the limit"),
        (
            "Max\n a + bin\ngen\n a\nbin\n b\nEnd",
            "line 5: `bin` may be a heading or the variable",
        ),
        (
            "Max\n x\nEnd",
            "no variable has a decision's name; expected `a`, `b`",
        ),
        (
            "Min\n a + y\nEnd",
            "the objective is minimised, but flowers are not negated",
        ),
        (
            "Max\n - a\nEnd",
            "the objective is maximised, but flowers are negated",
        ),
        (
            "ROWS\n N v\nBOUNDS\n SC B a 4\nENDATA",
            "line 4: semi-continuous variables are not",
        ),
        (
            "ROWS\n N v\nQUADOBJ\n a a 1\nENDATA",
            "line 4: quadratic terms are not",
        ),
        (
            "ROWS\n N v\nSOS\n S1 SOS s 1\nENDATA",
            "line 4: SOS constraints are not",
        ),
        (
            "ROWS\n N v\nINDICATORS\n IF r a 1\nENDATA",
            "line 4: indicator constraints are not",
        ),
        (
            "ROWS\n N v\nCOLUMNS\n a v 1\nEXTRAS\nENDATA",
            "line 5: `EXTRAS` does not fit",
        ),
        (
            "OBJSENSE up\nROWS\nENDATA",
            "line 1: `OBJSENSE up` does not fit",
        ),
        ("c nothing but a comment", "line 1: there is no formula"),
        ("h 1 0\n%\n0\nh 2 0", "line 4: expected no clause after `%`"),
        (
            "c 1 a\nc 2 a\nh 1 0",
            "line 2: `a` is the name of both variable 1 and 2",
        ),
        (
            "c 1 a\nc 1 b\nh 1 0",
            "line 2: variable 1 is both `a` and `b`",
        ),
        (
            "c 2 a\nh 1 0",
            "comments give the decisions other numbers than their own, but none gives `b` one",
        ),
        ("Max\n a\nst\n a <= 1", "line 4: the file ends before"),
        (
            "ROWS\n N v\nCOLUMNS\n a w 1\nENDATA",
            "line 4: there is no row `w`",
        ),
        (
            "ROWS\n N v\nCOLUMNS\n a v nan\nENDATA",
            "line 4: `nan` is not a number",
        ),
        (
            "Max\n 0.4 a\nEnd",
            "the solver failed: the best objective is 0.4",
        ),
    ] {
        assert!(
            optimum(file).is_err_and(|found| found.starts_with(error)),
            "{file}: {:?}",
            optimum(file)
        );
    }
}

#[test]
fn a_damaged_file_is_survived_and_a_cut_one_refused() {
    for (seed, file) in itertools::iproduct!(0..300, FILES) {
        let (rng, mut bytes) = (&mut seeded(70, seed), file.as_bytes().to_vec());
        bytes[rng.random_range(0..file.len())] = bytes[rng.random_range(0..file.len())];
        let damaged = optimum(std::str::from_utf8(&bytes).unwrap());
        assert!(
            !damaged.is_err_and(|error| error.contains("panicked")),
            "{}",
            bytes.escape_ascii()
        );
        let cut = &file[..rng.random_range(0..file.trim_end().len() - 1)];
        // The WCNF of 2022 has no header and no end, so a cut between its lines cannot be seen.
        assert!(file.starts_with('c') || optimum(cut).is_err(), "{cut}");
    }
}
