use std::io::ErrorKind;

use super::{Proof, ProofCheck, ProofVerdict, Prover};
use crate::base::budget::Limits;
use crate::base::finding::{Finding, Stop};
use crate::light_up::{Board, Tile, families};

fn check(prover: &Prover, proof: &Proof) -> Finding<ProofCheck> {
    let file = |name: &str| {
        proof
            .files
            .iter()
            .find(|(known, _)| *known == name)
            .map(|(_, bytes)| bytes.as_slice())
    };
    prover
        .check(|name| file(name).ok_or(ErrorKind::NotFound.into()))
        .unwrap()
}

fn four_in_a_corner(side: usize) -> Board {
    let mut tiles = vec![Tile::White; side * side];
    tiles[0] = Tile::Clue(4);
    Board::new(side, side, tiles).unwrap()
}

#[test]
fn a_claim_grows_as_the_board_does() {
    for side in [10, 11, 200] {
        let proof = Prover::new()
            .limits(Limits::new().time(None))
            .prove(&four_in_a_corner(side))
            .unwrap()
            .complete()
            .unwrap();
        let words = proof.files[0].1.split(u8::is_ascii_whitespace).count();
        assert!(
            proof.verdict == ProofVerdict::Unsolvable && words < 60 * side * side,
            "{words} words for side {side}"
        );
    }
}

#[test]
fn stopped_work_proves_nothing_and_refuses_nothing() {
    for board in [
        "5x3:0a2gBb0B".parse().unwrap(),
        families::pigeonhole(4),
        four_in_a_corner(30),
    ] {
        let whole = Prover::new().prove(&board).unwrap().complete().unwrap();
        let provers = || (0..).map(|polls| Prover::new().limits(Limits::of_polls(polls)));
        let stops = provers()
            .map(|prover| prover.prove(&board).unwrap())
            .take_while(|finding| {
                let Proof { verdict, files, .. } = finding.value();
                match finding.stop() {
                    Some(stop) => assert_eq!(
                        (stop, *verdict, files.len()),
                        (&Stop::TimeLimit, ProofVerdict::Unknown, 0)
                    ),
                    None => assert_eq!((*verdict, files), (whole.verdict, &whole.files)),
                }
                finding.stop().is_some()
            });
        assert!(stops.count() > 4);
        let stops = provers()
            .map(|prover| check(&prover, &whole))
            .take_while(|finding| {
                let (
                    ProofCheck {
                        holds,
                        refusal,
                        statement,
                        ..
                    },
                    is_done,
                ) = (finding.value(), finding.stop().is_none());
                assert_eq!(
                    (*holds, refusal, statement.is_some()),
                    (is_done, &None, is_done)
                );
                !is_done
            });
        assert!(stops.count() > 3);
    }
}

#[test]
fn a_check_polls_while_it_reads() {
    let endless = |_: &str| Ok(std::io::repeat(b'\n'));
    assert_eq!(
        Prover::new()
            .limits(Limits::of_polls(9))
            .check(endless)
            .unwrap()
            .stop(),
        Some(&Stop::TimeLimit)
    );
}

#[test]
fn no_line_of_a_claim_can_be_dropped_or_changed() {
    let whole = Prover::new()
        .prove(&"5x3:0a2gBb0B".parse().unwrap())
        .unwrap()
        .into_value();
    let claim = String::from_utf8(whole.files[0].1.clone()).unwrap();
    let lines: Vec<_> = claim.lines().collect();
    for place in (0..lines.len()).filter(|&place| !lines[place].starts_with(['c', 'p'])) {
        for forgery in [
            "",
            "0",
            "-2 0",
            "-99 0",
            "-2 -2 -6 -9 0",
            "-9223372036854775808 0",
        ]
        .into_iter()
        .filter(|&line| line != lines[place])
        {
            let (mut proof, mut lines) = (whole.clone(), lines.clone());
            lines[place] = forgery;
            proof.files[0].1 = lines.join("\n").into_bytes();
            assert!(
                check(&Prover::new(), &proof).value().refusal.is_some(),
                "{forgery} on line {place}"
            );
        }
    }
}
