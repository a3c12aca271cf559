//! Reading: positions, formats, entries and the reader.

use std::io::{self, Read};

use bulbs::{Board, Cell, Entry, ErrorKind, Format, Position, Puzzle, PuzzleKind, Reader};

const ID: &str = "5x3:0a2gBb0B";
const GARDEN: &str = "2 3 1 1\n1 1 2\n1 2 1\n";

fn cells<const N: usize>(places: [(usize, usize); N]) -> [Cell; N] {
    places.map(|(row, column)| Cell::new(row, column))
}

fn first(mut reader: Reader) -> Entry {
    reader.next().unwrap().unwrap()
}

/// A source that fails whenever it is read.
struct Broken;

impl Read for Broken {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("the disk is gone"))
    }
}

#[test]
fn a_position_is_the_same_whether_built_or_parsed() {
    let board: Board = "..#\n...".parse().unwrap();
    let position = Position::new(
        board.clone(),
        cells([(2, 3), (1, 1), (2, 3)]),
        cells([(1, 2)]),
    )
    .unwrap();
    assert_eq!(position.board(), &board);
    assert_eq!(position.bulbs(), cells([(1, 1), (2, 3)]));
    assert_eq!(position.dots(), cells([(1, 2)]));
    assert_eq!("*+#\n..*".parse(), Ok(position));
    assert_eq!("..#\n...".parse(), Ok(Position::from(board)));
}

#[test]
fn a_position_refuses_what_no_player_can_do() {
    let board: Board = "..#\n...".parse().unwrap();
    let refusal = |bulb, dot| {
        Position::new(board.clone(), cells([bulb]), cells([dot]))
            .unwrap_err()
            .to_string()
    };
    assert_eq!(refusal((1, 3), (1, 1)), "the bulb at r1c3 is on a wall");
    assert_eq!(refusal((2, 2), (2, 2)), "r2c2 has both a bulb and a dot");
    assert!(refusal((1, 1), (0, 1)).starts_with("the dot at r0c1 is outside"));
    for text in [GARDEN, "A title\n*.\n..", &format!("{ID}\n{ID}")] {
        assert!(text.parse::<Position>().is_err(), "{text}");
    }
}

#[test]
fn formats_go_by_the_names_of_the_command() {
    use Format::*;
    let names = "judge tatham tatham-save puzz.link pzprv3 janko text svg".split(' ');
    for (format, name) in [
        Judge, Tatham, TathamSave, PuzzLink, Pzprv3, Janko, Text, Svg,
    ]
    .into_iter()
    .zip(names)
    {
        assert_eq!(
            (format.to_string().as_str(), name.parse()),
            (name, Ok(format))
        );
    }
    assert_eq!(
        "png".parse::<Format>().unwrap_err().kind(),
        ErrorKind::Usage
    );
}

#[test]
fn an_entry_tells_its_place_marks_and_warnings() {
    let entry = first(Reader::new("Puzzle of the day\n\n*+#\n..*\n".as_bytes()));
    assert_eq!((entry.format(), entry.line()), (Format::Text, 3));
    assert_eq!(entry.position(), Some("*+#\n..*".parse().unwrap()));
    assert_eq!(
        entry
            .warnings()
            .iter()
            .map(|warning| warning.line())
            .collect::<Vec<_>>(),
        [Some(1)]
    );

    let entry = first(Reader::new(GARDEN.as_bytes()));
    assert_eq!(
        (entry.position(), entry.puzzle().kind().to_string().as_str()),
        (None, "garden")
    );
    assert_eq!(Ok(entry.into_puzzle()), GARDEN.parse());
}

#[test]
fn a_puzzle_has_one_id_in_every_format() {
    let id = |text: &str| text.parse::<Puzzle>().unwrap().id();
    assert_eq!(id("2x2:aBb"), id(".#\n.."));
    assert_ne!(id("2x2:aBb"), id("#.\n.."));
}

#[test]
fn reading_goes_on_after_a_bad_game_id() {
    let text = format!("{ID}\n5x3:0a\n{ID}\n");
    let lines = Reader::new(text.as_bytes())
        .map(|item| item.map(|entry| entry.line()).map_err(|error| error.line()));
    assert_eq!(lines.collect::<Vec<_>>(), [Ok(1), Err(Some(2)), Ok(3)]);
}

#[test]
fn hints_replace_detection() {
    assert_eq!(
        first(Reader::new("00\n00\n".as_bytes()).format(Format::Text)).format(),
        Format::Text
    );
    assert!(Reader::new("00\n00\n".as_bytes()).next().unwrap().is_err());
    assert!(
        Reader::new(GARDEN.as_bytes())
            .puzzle(PuzzleKind::LightUp)
            .any(|item| item.is_err())
    );
}

#[test]
fn a_failure_to_read_is_the_only_item() {
    let items = Reader::new(Broken).map(|item| item.unwrap_err().to_string());
    assert_eq!(items.collect::<Vec<_>>(), ["the disk is gone"]);
}

#[test]
fn a_line_is_yielded_without_reading_past_it() {
    let line = format!("\u{feff}{ID}\n");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| line.encode_utf16().flat_map(bytes).collect();
    for bytes in [
        line.clone().into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        assert_eq!(
            Ok(first(Reader::new(bytes.as_slice().chain(Broken))).into_puzzle()),
            ID.parse()
        );
    }
}

#[test]
fn utf16_that_is_cut_off_or_has_no_mark_is_refused() {
    let utf16 = |text: &str| -> Vec<_> { text.encode_utf16().flat_map(u16::to_le_bytes).collect() };
    let whole = utf16("\u{feff}.#.\n.1.\n");
    for bytes in [&whole[..whole.len() - 3], &whole[2..], &utf16(ID)] {
        let entries: Vec<_> = Reader::new(bytes).collect();
        assert!(matches!(entries[..], [Err(_), ..]), "{entries:?}");
    }
}

#[test]
fn a_variant_is_read_only_if_light_up_is_asked_for() {
    let text = format!("akari/v:/5/3/5ck.h0./\n{ID}\n");
    let are_read = |reader: Reader| reader.map(|item| item.is_ok()).collect::<Vec<_>>();
    assert_eq!(are_read(Reader::new(text.as_bytes())), [false, true]);
    assert_eq!(
        are_read(Reader::new(text.as_bytes()).puzzle(PuzzleKind::LightUp)),
        [true, true]
    );
}
