use rand::RngExt;

use super::*;
use crate::backend::Backend;
use crate::base::random::seeded;

/// Each has an optimum of 3, with `a` alone of its decisions set.
const FILES: [&str; 5] = [
    "c soft clauses count where they hold\nh -1 -2 0\n2 1 0\n1 -1 -2 9000000000 0\n1 2 0\n",
    "p wcnf 2 3 9\n9 -1 -2 0\n3 1 0\n1 2\n0\n",
    "\\* PuLP *\\\nMaximize\nOBJ: 0.5 a + f + 1\nSubject To\n_C1: 2f - 3e+0 a <= 0\nab: a + b\n =< 1\nBounds\n f free\n -3 <= i <= 2.5\nGenerals\ni\nBinaries\na b\nEnd\n",
    "*SENSE:Maximize\nNAME x\nROWS\n N OBJ\n L _C1\n G r\nCOLUMNS\n M 'MARKER' 'INTORG'\n a _C1 -3.5e+00 r 1\n i OBJ 1 _C1 1\n b r 1\n M 'MARKER' 'INTEND'\nRANGES\n R r 1\nBOUNDS\n BV BND a\n FR BND i\nENDATA\n",
    "NAME\r\nROWS\r\n N cost\r\n E one\r\nCOLUMNS\r\n a cost -2 one 1\r\n b one 1\r\nRHS\r\n one 1 cost 1\r\nENDATA\r\n",
];

fn optimum(text: &str) -> Result<Option<(i64, Vec<bool>)>, String> {
    let backend = &mut Backend::new(Default::default(), None);
    let expected = Expected { decisions: &["a".to_owned(), "b".to_owned()], has_objective: true, backend };
    let formula = read_formula(text, &expected).map_err(|error| error.to_string())?;
    let best = backend.maximise(formula, None).complete().map_err(|stop| stop.to_string())?;
    Ok(best.map(|best| (best.value, best.decisions)))
}

#[test]
fn each_format_is_read() {
    for file in FILES {
        assert_eq!(optimum(file), Ok(Some((3, vec![true, false]))), "{file}");
    }
    assert_eq!(optimum("Minimize\nSubject To\nBounds\n 2 <= x <= 1\nEnd"), Ok(None));
}

#[test]
fn a_broken_file_gets_its_line_and_cause() {
    for (file, error) in [
        ("", "line 1: there is no formula"),
        ("p cnf 2 1\n1 2 0", "line 1: a plain CNF has no objective"),
        ("c\np wcnf 2 2 5\n5 1 0", "line 2: the header promises 2 clauses"),
        ("p wcnf 2 1 5\n5 3 0", "line 2: 3 is past the 2 variables"),
        ("h 1 0\nh 1 2", "line 2: the last clause does not end"),
        ("h 1 x 0", "line 1: `x` is not a literal"),
        ("1 2 0\n2 0", "line 1: no clause is hard"),
        ("Max\n a\nst\n a + b <=\nEnd", "line 5: expected a number"),
        ("Max\n a\nst\n a <= 1 + b\n a >= 0\nEnd", "line 4: expected only a number"),
        ("Max\n [ a * b ]\nEnd", "line 2: `[ a * b ]` is not part"),
        ("Max\n a\nst\n a <= 1", "line 4: the file ends before"),
        ("ROWS\n N v\nCOLUMNS\n a w 1\nENDATA", "line 4: there is no row `w`"),
        ("ROWS\n N v\nCOLUMNS\n a v nan\nENDATA", "line 4: `nan` is not a number"),
        ("Max\n 0.4 a\nEnd", "the solver failed: the best objective is 0.4"),
    ] {
        assert!(optimum(file).is_err_and(|found| found.starts_with(error)), "{file}: {:?}", optimum(file));
    }
}

#[test]
fn a_damaged_file_is_survived_and_a_cut_one_refused() {
    for (seed, file) in itertools::iproduct!(0..300, FILES) {
        let (rng, mut bytes) = (&mut seeded(70, seed), file.as_bytes().to_vec());
        bytes[rng.random_range(0..file.len())] = bytes[rng.random_range(0..file.len())];
        let damaged = optimum(std::str::from_utf8(&bytes).unwrap());
        assert!(!damaged.is_err_and(|error| error.contains("panicked")), "{}", bytes.escape_ascii());
        let cut = &file[..rng.random_range(0..file.trim_end().len() - 1)];
        // The WCNF of 2022 has no header and no end, so a cut between its lines cannot be seen.
        assert!(file.starts_with('c') || optimum(cut).is_err(), "{cut}");
    }
}
