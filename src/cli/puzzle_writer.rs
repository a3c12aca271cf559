//! Writes a series of unsolved puzzles in one format, as `convert` and `generate` do.

use std::io::{self, Seek, Write};

use tempfile::SpooledTempFile;

use super::console::{Output, Stream};
use super::present::require_first_picture;
use crate::base::error::{Error, counted};
use crate::base::grid::Size;
use crate::draw::{Scene, svg};
use crate::formats::Format;
use crate::light_up::Marks;
use crate::puzzle::{Puzzle, PuzzleKind};

const SPOOL_IN_MEMORY: usize = 8 << 20;

pub(super) struct PuzzleWriter {
    pub format: Format,
    written: u64,
    last: Option<(PuzzleKind, Size)>,
    /// The judge's boards, which must wait for their number.
    spool: Option<SpooledTempFile>,
}

impl PuzzleWriter {
    pub fn new(format: Format) -> Self {
        Self { format, written: 0, last: None, spool: None }
    }

    /// One puzzle by itself, as a whole file, and a warning for each thing that it loses.
    pub fn whole(format: Format, puzzle: &Puzzle, marks: &Marks) -> Result<(String, Vec<String>), Error> {
        let mut out = Vec::new();
        let write = if format == Format::Svg { encode } else { Format::write_whole };
        let warnings = write(format, &mut out, puzzle, marks)?;
        Ok((String::from_utf8_lossy(&out).into_owned(), warnings))
    }

    /// Returns a warning for each thing that is lost.
    pub fn add(&mut self, puzzle: &Puzzle, marks: &Marks, out: &mut Vec<u8>) -> Result<Vec<String>, Error> {
        if self.format == Format::Svg {
            require_first_picture(self.written)?;
        } else if self.format == Format::Judge && self.last.is_some_and(|(kind, _)| kind != puzzle.kind()) {
            return Err(Error::usage("one file in the judge format cannot hold both boards and gardens"));
        }
        let mut text = self.last.map_or("", |(_, above)| self.format.gap(above, puzzle)).as_bytes().to_vec();
        let warnings = encode(self.format, &mut text, puzzle, marks)?;
        if (self.format, puzzle.kind()) == (Format::Judge, PuzzleKind::LightUp) {
            let spool = self.spool.get_or_insert_with(|| SpooledTempFile::new(SPOOL_IN_MEMORY));
            spool
                .write_all(&text)
                .map_err(|error| Error::usage(format!("a temporary file could not be written: {error}")))?;
        } else {
            out.append(&mut text);
        }
        self.written += 1;
        self.last = Some((puzzle.kind(), puzzle.size()));
        Ok(warnings)
    }

    pub fn finish(&mut self, output: &mut Output) -> io::Result<()> {
        let Some(mut spool) = self.spool.take() else { return Ok(()) };
        output.line(self.written);
        output.flush();
        spool.rewind()?;
        io::copy(&mut spool, &mut Stream).map(drop)
    }
}

fn encode(format: Format, out: &mut Vec<u8>, puzzle: &Puzzle, marks: &Marks) -> Result<Vec<String>, Error> {
    let picture = match puzzle {
        _ if format != Format::Svg => return format.write(out, puzzle, marks),
        Puzzle::LightUp(board) => svg::boards(&[Scene::new(board, marks)], &[]),
        Puzzle::Garden(garden) => {
            let doses = format!("{} green and {}", garden.greens, counted(garden.reds, "red dose"));
            svg::garden(garden, None, &[doses])
        }
    };
    out.extend(picture.bytes());
    Ok(Vec::new())
}
