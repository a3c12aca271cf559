//! `bulbs generate`

use std::ffi::OsString;

use anyhow::{Result, bail};

use crate::cli::console::{CONSOLE, Output, Stream};
use crate::cli::exit::Exit;
use crate::cli::input::Item;
use crate::cli::options::Common;
use bulbs::Size;
use bulbs::{
    BoardGenerator, Completer, Difficulty, Entry, Format, GardenGenerator, Series, Solvability,
    Stop, Symmetry, Writer,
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
    #[arg(long, value_name = "FORMAT", value_parser = crate::cli::format_flag::output_format())]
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
    #[arg(long, value_name = "ROWSxCOLS", value_parser = size, required_unless_present = "complete")]
    size: Option<Size>,

    /// Keep this board's walls and numbers, and number more walls until it is unique
    #[arg(long, value_name = "BOARD", conflicts_with_all = ["size", "count", "walls", "symmetry", "unsolvable", "ambiguous", "keep_clues"])]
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

fn size(text: &str) -> Result<Size, &'static str> {
    let (rows, columns) = text.split_once(['x', 'X']).unwrap_or((text, text));
    rows.parse()
        .ok()
        .zip(columns.parse().ok())
        .map(|(rows, columns)| Size::new(rows, columns))
        .ok_or("expected ROWSxCOLS, such as 14x14")
}

fn share(text: &str) -> Result<f64, &'static str> {
    let number: Option<f64> = text.trim_end_matches('%').parse().ok();
    let share = number.map(|number| {
        if number < 1.0 && !text.ends_with('%') {
            number
        } else {
            number / 100.0
        }
    });
    share
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("expected a percentage from 0 to 100, or a fraction below 1")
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

impl Kind {
    pub fn run(&self, common: &Common, output: &mut Output) -> Result<()> {
        match self {
            Self::LightUp(
                flags @ BoardFlags {
                    complete: Some(board),
                    series,
                    ..
                },
            ) => {
                let completer = Completer::new().seed(series.seed).limits(common.limits());
                let completer = flags
                    .difficulty()
                    .into_iter()
                    .fold(completer, Completer::difficulty);
                super::complete::run(
                    board,
                    &completer,
                    series.to.unwrap_or(Format::Tatham),
                    common,
                    output,
                )
            }
            Self::LightUp(flags @ BoardFlags { series, .. }) => series.write(
                flags
                    .generator()
                    .series(series.seed, series.count, &common.limits())?,
                Format::Tatham,
                common,
                output,
            ),
            Self::Garden(flags @ GardenFlags { series, .. }) => series.write(
                flags
                    .generator()
                    .series(series.seed, series.count, &common.limits())?,
                Format::Judge,
                common,
                output,
            ),
        }
    }
}

impl BoardFlags {
    fn difficulty(&self) -> Option<Difficulty> {
        self.difficulty.map(|flag| match flag {
            DifficultyFlag::Easy => Difficulty::Easy,
            DifficultyFlag::Medium => Difficulty::Medium,
            DifficultyFlag::Hard => Difficulty::Hard,
            DifficultyFlag::Expert => Difficulty::Expert,
        })
    }

    fn generator(&self) -> BoardGenerator {
        let solutions = match (self.unsolvable, self.ambiguous) {
            (true, _) => Solvability::None,
            (_, true) => Solvability::Multiple,
            _ => Solvability::Unique,
        };
        let symmetry = match self.symmetry {
            SymmetryFlag::None => Symmetry::None,
            SymmetryFlag::Mirror => Symmetry::Mirror,
            SymmetryFlag::HalfTurn => Symmetry::HalfTurn,
            SymmetryFlag::TwoMirrors => Symmetry::TwoMirrors,
            SymmetryFlag::QuarterTurn => Symmetry::QuarterTurn,
        };
        let Size { rows, columns } = self.size.unwrap_or_default();
        let generator = self.difficulty().into_iter().fold(
            BoardGenerator::new(rows, columns),
            BoardGenerator::difficulty,
        );
        generator
            .walls(self.walls)
            .symmetry(symmetry)
            .solutions(solutions)
            .keep_clues(self.keep_clues)
    }
}

impl GardenFlags {
    fn generator(&self) -> GardenGenerator {
        let mut generator =
            GardenGenerator::new(self.size.rows, self.size.columns).lakes(self.lakes);
        (generator.greens, generator.reds, generator.sites) = (self.green, self.red, self.sites);
        generator
    }
}

impl SeriesFlags {
    fn write(
        &self,
        mut series: Series,
        usual: Format,
        common: &Common,
        output: &mut Output,
    ) -> Result<()> {
        let mut writer = Writer::new(self.to.unwrap_or(usual)).limits(common.limits());
        if writer.format() == Format::Svg && self.count > 1 && !common.json {
            bail!(
                "an SVG file holds one puzzle, but --count is {}",
                self.count
            );
        }
        CONSOLE.set_idle(false);
        let mut made = 0;
        let outcome = series.try_for_each(|puzzle| {
            let entry = Entry::new(puzzle?, writer.format(), made as usize + 1);
            let item = Item {
                source: "<generated>",
                index: made + 1,
                ordinal: made,
                entry: &entry,
                threads: 1,
            };
            made += 1;
            crate::cli::commands::convert::write(item, &mut writer, common.json, output)
                .map(|()| _ = output.flush())
        });
        writer.finish(&mut Stream)?;
        if let Some(stop) = series.stop().filter(|&stop| *stop != Stop::Interrupted) {
            let advice = "try more --walls, or a longer --time-limit";
            output.remark(
                "note",
                format_args!("puzzle {} was not finished: {stop}; {advice}", made + 1),
            );
            output.raise(Exit::Undecided);
        }
        Ok(outcome?)
    }
}
