//! `bulbs generate`

use std::ffi::OsString;

use anyhow::{Result, bail};

use super::complete;
use crate::cli::commands::convert;
use crate::cli::exit::Exit;
use crate::cli::flags::common::Common;
use crate::cli::flags::values::output_format;
use crate::cli::input::Item;
use crate::cli::output::console::{CONSOLE, Output, Stream};
use bulbs::setting::{Sample, Symmetry};
use bulbs::{
    BoardGenerator, Completer, Difficulty, Entry, Error, Format, GardenGenerator, Puzzle, Series,
    Size, Solvability, Stop, Writer, Written,
};

#[derive(clap::Subcommand)]
pub(in crate::cli) enum Kind {
    /// Boards with exactly one solution and no redundant clue
    LightUp(BoardFlags),
    /// Gardens; by default within the judge's limits
    Garden(GardenFlags),
}

#[derive(clap::Args)]
struct SeriesFlags {
    /// How many puzzles, all different
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,

    /// The same seed gives the same puzzles, within one version
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,

    /// The format to write [default: tatham, or judge for gardens]
    #[arg(long, value_name = "FORMAT", value_parser = output_format())]
    to: Option<Format>,
}

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  bulbs generate light-up --size 14x14 --count 5 --seed 7
  bulbs generate light-up --size 10x10 --walls 25 --symmetry quarter-turn --to puzz.link
  bulbs generate light-up --size 10x10 --count 12 --difficulty medium --to html > booklet.html
  bulbs generate light-up --complete 5x3:BaBgBbBB")]
pub(in crate::cli) struct BoardFlags {
    #[command(flatten)]
    series: SeriesFlags,

    /// The size
    #[arg(long, value_name = "ROWSxCOLS", value_parser = size)]
    #[arg(required_unless_present = "complete")]
    size: Option<Size>,

    /// Keep this board's walls and numbers, and number more walls until it is unique
    #[arg(long, value_name = "BOARD")]
    #[arg(conflicts_with_all = [
        "size", "count", "walls", "symmetry", "unsolvable", "ambiguous", "keep_clues",
    ])]
    complete: Option<OsString>,

    /// The kind of reasoning that the puzzles need
    #[arg(long, conflicts_with_all = ["unsolvable", "ambiguous", "keep_clues"])]
    difficulty: Option<DifficultyFlag>,

    /// The share of cells that are walls: 20, 20% or 0.2
    #[arg(long, value_name = "PERCENT", default_value = "20", value_parser = share)]
    walls: f64,

    /// How the walls repeat
    #[arg(long, default_value = "half-turn")]
    symmetry: SymmetryFlag,

    /// Make boards with no solution
    #[arg(long, conflicts_with = "ambiguous")]
    unsolvable: bool,

    /// Make boards with several solutions
    #[arg(long)]
    ambiguous: bool,

    /// Leave redundant clues in, which makes easier puzzles
    #[arg(long)]
    keep_clues: bool,
}

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  bulbs generate garden --size 50x50
  bulbs generate garden --size 30x40 --green 5 --red 5 --sites 16 --lakes 10")]
pub(in crate::cli) struct GardenFlags {
    #[command(flatten)]
    series: SeriesFlags,

    /// The size
    #[arg(long, value_name = "ROWSxCOLS", value_parser = size)]
    size: Size,

    /// Green doses [default: 3, or what the sites allow]
    #[arg(long, value_name = "G", alias = "greens")]
    green: Option<usize>,

    /// Red doses [default: 3, or what the sites allow]
    #[arg(long, value_name = "R", alias = "reds")]
    red: Option<usize>,

    /// Sites [default: 10, or what the size allows and the doses need]
    #[arg(long, value_name = "N")]
    sites: Option<usize>,

    /// The share of cells that are lakes: 20, 20% or 0.2
    #[arg(long, value_name = "PERCENT", default_value = "20", value_parser = share)]
    lakes: f64,
}

/// One number alone is the side of a square.
fn size(text: &str) -> Result<Size, &'static str> {
    let (rows, columns) = text.split_once(['x', 'X']).unwrap_or((text, text));
    match (rows.parse(), columns.parse()) {
        (Ok(rows), Ok(columns)) => Ok(Size::new(rows, columns)),
        _ => Err("expected ROWSxCOLS, such as 14x14"),
    }
}

fn share(text: &str) -> Result<f64, &'static str> {
    const EXPECTED: &str = "expected a percentage from 0 to 100, or a fraction below 1";
    let number: f64 = text.trim_end_matches('%').parse().or(Err(EXPECTED))?;
    let is_fraction = number < 1.0 && !text.ends_with('%');
    let share = if is_fraction { number } else { number / 100.0 };
    if !(0.0..=1.0).contains(&share) {
        return Err(EXPECTED);
    }
    Ok(share)
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SymmetryFlag {
    /// No symmetry
    None,
    /// Left to right
    Mirror,
    /// The same upside down
    HalfTurn,
    /// Left to right and top to bottom
    TwoMirrors,
    /// The same after each quarter turn; for squares
    QuarterTurn,
}

impl From<SymmetryFlag> for Symmetry {
    fn from(flag: SymmetryFlag) -> Self {
        match flag {
            SymmetryFlag::None => Self::None,
            SymmetryFlag::Mirror => Self::Mirror,
            SymmetryFlag::HalfTurn => Self::HalfTurn,
            SymmetryFlag::TwoMirrors => Self::TwoMirrors,
            SymmetryFlag::QuarterTurn => Self::QuarterTurn,
        }
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum DifficultyFlag {
    /// The basic rules
    Easy,
    /// Also suppositions that break a rule at once
    Medium,
    /// Also suppositions that break a rule one step later
    Hard,
    /// Longer suppositions
    Expert,
}

impl From<DifficultyFlag> for Difficulty {
    fn from(flag: DifficultyFlag) -> Self {
        match flag {
            DifficultyFlag::Easy => Self::Easy,
            DifficultyFlag::Medium => Self::Medium,
            DifficultyFlag::Hard => Self::Hard,
            DifficultyFlag::Expert => Self::Expert,
        }
    }
}

impl Kind {
    pub fn run(&self, common: &Common, output: &mut Output) -> Result<()> {
        match self {
            Self::LightUp(flags) => flags.run(common, output),
            Self::Garden(flags) => flags.run(common, output),
        }
    }
}

impl BoardFlags {
    fn run(&self, common: &Common, output: &mut Output) -> Result<()> {
        let SeriesFlags { count, seed, to } = self.series;
        let format = to.unwrap_or(Format::Tatham);
        if let Some(board) = &self.complete {
            return complete::run(board, &self.completer(common), format, common, output);
        }
        let series = self.generator().series(seed, count, &common.limits())?;
        self.series.write(series, format, common, output)
    }

    fn completer(&self, common: &Common) -> Completer {
        let completer = Completer::new()
            .seed(self.series.seed)
            .limits(common.limits());
        match self.difficulty {
            Some(difficulty) => completer.difficulty(difficulty.into()),
            None => completer,
        }
    }

    fn generator(&self) -> BoardGenerator {
        let solutions = if self.unsolvable {
            Solvability::None
        } else if self.ambiguous {
            Solvability::Multiple
        } else {
            Solvability::Unique
        };
        let Size { rows, columns } = self.size.unwrap_or_default();
        let generator = BoardGenerator::new(rows, columns)
            .walls(self.walls)
            .symmetry(self.symmetry.into())
            .solutions(solutions)
            .keep_clues(self.keep_clues);
        match self.difficulty {
            Some(difficulty) => generator.difficulty(difficulty.into()),
            None => generator,
        }
    }
}

impl GardenFlags {
    fn run(&self, common: &Common, output: &mut Output) -> Result<()> {
        let SeriesFlags { count, seed, to } = self.series;
        let format = to.unwrap_or(Format::Judge);
        let series = self.generator().series(seed, count, &common.limits())?;
        self.series.write(series, format, common, output)
    }

    fn generator(&self) -> GardenGenerator {
        let Size { rows, columns } = self.size;
        let mut generator = GardenGenerator::new(rows, columns).lakes(self.lakes);
        if let Some(greens) = self.green {
            generator = generator.greens(greens);
        }
        if let Some(reds) = self.red {
            generator = generator.reds(reds);
        }
        if let Some(sites) = self.sites {
            generator = generator.sites(sites);
        }
        generator
    }
}

#[derive(serde::Serialize)]
struct Record {
    #[serde(flatten)]
    written: Written,
    #[serde(flatten)]
    sample: Sample,
}

impl SeriesFlags {
    /// Prints each puzzle as soon as it is made.
    fn write(
        &self,
        mut series: Series,
        format: Format,
        common: &Common,
        output: &mut Output,
    ) -> Result<()> {
        if format == Format::Svg && self.count > 1 && !common.json {
            bail!(
                "an SVG file holds one puzzle, but --count is {}",
                self.count
            );
        }
        CONSOLE.set_idle(false);
        let mut writer = Writer::new(format).limits(common.limits());
        let mut made = 0;
        let written = series.try_for_each(|puzzle| -> Result<(), Error> {
            let entry = Entry::new(puzzle?, format, made as usize + 1);
            let item = Item {
                source: "<generated>",
                index: made + 1,
                ordinal: made,
                threads: 1,
                entry: &entry,
            };
            made += 1;
            match entry.puzzle() {
                Puzzle::LightUp(board) if common.json => {
                    let written = Written::entry(&writer, &entry)?;
                    let sample = Sample::of(board, &common.limits())?;
                    output.json(&item.about(Record { written, sample }));
                }
                _ => convert::write(item, &mut writer, common.json, output)?,
            }
            output.flush();
            Ok(())
        });
        // Even after an error, the puzzles that were made get a whole file.
        writer.finish(&mut Stream)?;
        if let Some(stop) = series.stop()
            && *stop != Stop::Interrupted
        {
            let advice = "try more --walls, or a longer --time-limit";
            let note = format!("puzzle {} was not finished: {stop}; {advice}", made + 1);
            output.remark("note", note);
            output.raise(Exit::Undecided);
        }
        Ok(written?)
    }
}
