use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::*;
use crate::base::grid::{Cell, Size};
use crate::base::random::{Rng, seeded};
use crate::light_up::rules::all_solutions;
use crate::light_up::{Tile, families};

const RIGHT: &str = "0.2*.\n..*..\n#*.0#";

fn read_on_sample(reply: &str) -> Result<Answer, Unreadable> {
    read(reply, &"5x3:0a2gBb0B".parse().unwrap(), Some(Origin::Zero))
}

fn right() -> Answer {
    Answer::Bulbs(vec![Cell::new(1, 4), Cell::new(2, 3), Cell::new(3, 2)])
}

#[test]
fn every_form_is_read() {
    for reply in [
        "0 W 2 L W / W W L W W / B L W 0 B",
        "The grid is 0.2*./..*../#*.0#.",
        "It is 0.2*./..*../#*.0# as far as I see.",
        "0 . 2 B .\r\n. . B . .\r\n# B . 0 #\r\n",
        "0+2?+\n++?++\nX?+0X",
        "0 0 0 1 0\n0 0 1 0 0\n0 1 0 0 0",
        "Row 1: 0 . 2 O .\nRow 2: . . O . .\nRow 3: # O . 0 #",
        "|   | c1 | c2 | c3 | c4 | c5 |\n|---|:-:|:-:|:-:|:-:|:-:|\n| r1 | 0 |  | 2 | **L** |  |\n| r2 |  |  | L |  |  |\n| r3 | # | L |  | 0 | # |",
        "  1 2 3 4 5\n1 0 . 2 * .\n2 . . * . .\n3 # * . 0 #\n\n---\n\nDone.",
        "0⬜2💡⬜\n⬜⬜💡⬜⬜\n⬛💡⬜0⬛",
        r##"{"why": "the 2 forces it", "grid": ["0.2*.", "..*..", "#*.0#"], "sure": true}"##,
        r#"{"answer": "0.2*.\n..*..\n#*.0#"}"#,
        r"\[\boxed{\begin{array}{ccccc} 0 & . & 2 & L & . \\ . & . & L & . & . \\ \# & L & . & 0 & \# \end{array}}\]",
        r"$\boxed{\text{R1C4},\ \text{R2C3},\ \text{R3C2}}$",
        "**Final answer:**\n\n- r1c4\n- r2c3\n- r3c2\n",
        "Bulbs:\n1. r3c2\n2. r1c4\n3. r2c3",
        "After working through it, I placed bulbs at r1c4, r2c3 and r3c2.",
        r"I first tried r1c4, r2c2. The answer is \(\boxed{r1c4, r2c3, r3c2}\).",
        "The answer is r1c4, r2c3, r3c2 (3 bulbs).",
        "Final answer:\n- r1c4 (lights row 1)\n- r2c3 (lights row 2)\n- r3c2 (lights row 3)",
        "Final answer: r1c4,\n\nr2c3, r3c2",
        "Try r1c4, r2c2. No, I mean r1c4, r2c3, r3c2.",
        "Eliminating one by one yields r1c4, r2c3, r3c2.",
        "The answer is r1c4, r2c3, r3c2, which lights everything.",
        r#"{"bulbs": ["r1c4", "r2c3", "r3c2"], "note": "r1c4 lights r1c5"}"#,
        "[(0, 3), (1, 2), (2, 1)]",
        "```json\n[\n  [0, 3],\n  [1, 2],\n  [2, 1]\n]\n```",
        r#"[{"row": 0, "col": 3}, {"row": 1, "col": 2}, {"row": 2, "col": 1}]"#,
        r#"["mouse,left,3,1", "mouse,left,3,1", "mouse,left,7,1", "mouse,right,9,1", "mouse,left,5,3", "mouse,left,3,5"]"#,
    ] {
        assert_eq!(read_on_sample(reply), Ok(right()), "{reply}");
    }
}

#[test]
fn a_remark_is_no_new_answer() {
    for remark in [
        "The bulb at r1c4 lights r1c5 and r2c4.",
        "The 2 is satisfied by the bulbs at r1c4 and r2c3.",
        "Note that r2c2 stays empty.",
        "I was unsure about r3c2.",
        "Check:\n- r1c4: lights the corner\n- r2c3: lights its row",
        "Otherwise there would be no solution.",
        "That is my final answer.",
        "The forbidden cells are r1c2, r2c1.",
        "A bulb at r2c2 would see two others.",
        "With r1c4 and r2c3, the 2 is satisfied.",
        "My first attempt was wrong. Tell me if this one is incorrect.",
        "The original puzzle was:\n```\n0.2..\n.....\n#..0#\n```",
        "```python\nprint('done')\n```",
    ] {
        assert_eq!(
            read_on_sample(&format!("{RIGHT}\n\n{remark}")),
            Ok(right()),
            "{remark}"
        );
    }
}

#[test]
fn an_earlier_answer_does_not_stand_in_for_a_broken_one() {
    for later in [
        "Final:\n0.2*.\n..*..",
        "Final:\n0.2",
        "Final:\n0.2*.\n..*.\n#*.0#",
        "Final answer:",
        "Final answer: D1, C2, B3",
        "So the bulbs are r1c4, r2c3,",
        "So the bulbs are r1c4, r2c3, r3",
        "So the bulbs are r1c4, r2cx, r3c2.",
        "So the bulbs are r1",
        "The answer is",
        r"\boxed{r1c4, r2c3, r3c2",
        r"\boxed{see above}",
        "<answer>r1c4, r2c3, r3c2",
        "```\n0.2*.\n..*..\n#*.0#",
        r##"{"grid": ["0.2*.", "..*..", "#*.0#""##,
        "[(0, 3), (1, 2), (2,",
        "mouse,left,7,1\nmouse,left,5",
        "mouse,left,6,1",
        "Actually, move the bulb from r3c2 to r3c3.",
        "On second thought, placing bulbs at r1c4, r2c2, r3c2 lights every cell.",
        "Hmm, but r1c4, r2c2, r3c2 satisfies all the clues, so I'll submit that.",
        "With r1c4, r2c2, r3c2, every cell is lit.",
        "Finally, place a bulb at r2c5.",
        "We also need a bulb at r2c5.",
        "And one more at r2c5.",
        "Typo: r2c2, not r2c3.",
        "Row 2 should be `.*...`",
        "Sorry, the second bulb belongs in row 2, column 2.",
        "Remove the last one.",
        "That is wrong. I give up.",
        "I could not solve this puzzle.",
        "Hmm, wait. Let me redo this. The 2 at r1c3 needs",
        "Bulbs in the middle: r2c5\nOther bulbs: r1c4, r2c3, r3c2",
        "On reflection I prefer r1c4 and r2c3.",
        "0*2L*\n**L**\n#L*0#",
        "0.2+.\n..+..\n#+.0#",
    ] {
        let reading = read_on_sample(&format!("{RIGHT}\n\n{later}"));
        assert!(reading.is_err(), "{later}: {reading:?}");
    }
}

#[test]
fn other_answers_are_read_as_they_stand() {
    assert_eq!(
        read_on_sample(&format!("{RIGHT}\nWait. There is no solution.")),
        Ok(Answer::NoSolution)
    );
    for reply in [
        "0.2*.\n#.*..\n#*.0#",
        "0.2*.\n..*..\n#*.0*\n",
        "r1c4, r2c3, r9c9",
    ] {
        assert!(
            read_on_sample(reply).is_ok_and(|answer| answer != right()),
            "{reply}"
        );
    }
    let garden = "2 3 1 1\n1 1 2\n1 2 1".parse().unwrap();
    for reply in [
        "2",
        r"Not 3, but \boxed{2}, on 6 cells.",
        "I tried 3 ways. The answer is 2.",
        "The maximum number of flowers is **2**, with green at (1,3) and red at (2,2).",
        "Answer: 2\n\nExplanation:\n1. Green spreads.\n2. The other placement gives 0 flowers.",
        "\\boxed{4}\nWait, I miscounted. There are 2 flowers.",
    ] {
        assert_eq!(
            read(reply, &garden, None),
            Ok(Answer::Flowers(2)),
            "{reply}"
        );
    }
    for reply in [
        "I tried 2 ways",
        "The answer is -2",
        "The answer is 1.2",
        "\\boxed{2}\nCorrection: 4",
        "\\boxed{2}\nHmm, actually 4 flowers.",
        "Answer: 2\nFinal answer: four",
    ] {
        assert!(read(reply, &garden, None).is_err(), "{reply}");
    }
}

fn written(rng: &mut Rng, board: &Board, bulbs: &[usize]) -> String {
    let [white, wall, bulb] = *[['.', '#', '*'], ['W', 'B', 'L'], ['_', 'X', 'O']]
        .choose(rng)
        .unwrap();
    let symbol = |cell| match board.tiles[cell] {
        _ if bulbs.contains(&cell) => bulb,
        Tile::White => white,
        Tile::Wall => wall,
        clue => char::from(clue.symbol()),
    };
    let symbols = (0..board.size.area()).map(symbol).collect_vec();
    let rows = || symbols.chunks(board.size.columns);
    let cells = board.size.cells(bulbs);
    let each = |write: fn(&Cell) -> String, gap| cells.iter().map(write).join(gap);
    let answer = match rng.random_range(0..7) {
        0 => rows().map(|row| row.iter().join("")).join("\n"),
        1 => rows().map(|row| row.iter().join(" ")).join("\n"),
        2 => rows()
            .map(|row| format!("| {} |", row.iter().join(" | ")))
            .join("\n"),
        3 => serde_json::to_string(&rows().collect_vec()).unwrap(),
        4 => each(Cell::to_string, ", "),
        5 => each(|cell| format!("({}, {})", cell.row(), cell.column()), ", "),
        _ => each(
            |cell| {
                format!(
                    "mouse,left,{},{}",
                    2 * cell.column() - 1,
                    2 * cell.row() - 1
                )
            },
            "\n",
        ),
    };
    match rng.random_range(0..5) {
        0 => format!("```\n{answer}\n```"),
        1 => format!("<answer>{answer}</answer>"),
        2 => format!("So we get $\\boxed{{{answer}}}$."),
        3 => serde_json::json!({"answer": answer})
            .to_string()
            .replace("\\\"", "'"),
        _ => format!("Here is my attempt:\n{answer}"),
    }
}

/// Replies with several answers among prose. The last one is read, and if the reply is cut short
/// inside it, an earlier one is not.
#[test]
fn the_last_of_several_answers_in_prose_is_the_one_read() {
    let prose = [
        "Let me think about the 2 in the first row.",
        "The bulb at r1c1 lights r1c2 and r2c1.",
        "Hmm, that does not look right.",
        "I count 3 walls (of 25 cells) here; 1/2 of them have clues.",
        "",
    ];
    for seed in 0..3000 {
        let rng = &mut seeded(80, seed);
        let size = Size::new(rng.random_range(3..=4), rng.random_range(3..=5));
        let board = families::planted(rng, size, 0.25, 0.5);
        let right = all_solutions(&board).swap_remove(0);
        let mut reply = String::new();
        let mut last = (Vec::new(), 0..0);
        for _ in 0..rng.random_range(1..=3) {
            let mut bulbs = right.clone();
            if rng.random() {
                bulbs = board.whites().filter(|_| rng.random_bool(0.3)).collect();
            }
            if bulbs.is_empty() {
                continue;
            }
            let answer = written(rng, &board, &bulbs);
            last = (bulbs, reply.len()..reply.len() + answer.len());
            reply += &format!("{answer}\n\n{}\n\n", prose.choose(rng).unwrap());
        }
        let (bulbs, span) = last;
        if bulbs.is_empty() {
            continue;
        }
        let expected = Answer::Bulbs(size.cells(&bulbs));
        let puzzle = board.into();
        assert_eq!(
            read(&reply, &puzzle, Some(Origin::One)),
            Ok(expected),
            "{reply}"
        );

        let cut = &reply[..span.end - 3];
        let is_part_of_the_last =
            |cells: &[Cell]| size.indexes(cells).iter().all(|cell| bulbs.contains(cell));
        if let Ok(Answer::Bulbs(cells)) = read(cut, &puzzle, Some(Origin::One)) {
            assert!(is_part_of_the_last(&cells), "{cut}");
        }
    }
}

#[test]
fn no_text_makes_the_reader_panic() {
    let pieces = [
        "r1c4",
        "(0,",
        "3)",
        "\\",
        "boxed{",
        "}",
        "```",
        "<answer>",
        "</answer>",
        "\n",
        "/",
        "|",
        "é",
        "💡",
        ":",
        "0.2*.",
        "mouse,left,",
        "7,1",
        " ",
        "[",
        "]",
        "\"",
        "answer",
        "no solution",
        "\u{2}",
        "99999999999999999999999",
        "begin{",
    ];
    let garden = "2 3 1 1\n1 1 2\n1 2 1".parse().unwrap();
    let mut readable = 0;
    for seed in 0..20_000 {
        let rng = &mut seeded(81, seed);
        let reply: String = (0..seed % 14)
            .map(|_| *pieces.choose(rng).unwrap())
            .collect();
        readable +=
            usize::from(read_on_sample(&reply).is_ok() | read(&reply, &garden, None).is_ok());
    }
    assert!((100..10_000).contains(&readable), "{readable}");
}
