//! `bulbs generate`

use anyhow::{Result, bail};
use rustc_hash::FxHashSet;

use crate::Stop;
use crate::base::error::counted;
use crate::base::grid::Size;
use crate::base::random::{Rng, seeded};
use crate::cli::console::{CONSOLE, Output};
use crate::cli::exit::Exit;
use crate::cli::input::Item;
use crate::cli::options::Common;
use crate::cli::puzzle_writer::PuzzleWriter;
use crate::formats::{Entry, Format};
use crate::garden::families::{self as gardens, Doses};
use crate::solve::Workspace;
use crate::tasks::generate::setter::{self, Request, Solutions, Symmetry};
use crate::{Board, Engine, Garden, Puzzle};

/// After this many repeats in a row, there are probably no new puzzles left.
const MOST_REPEATS: usize = 1000;
const JUDGE_SITES: usize = 10;

#[derive(clap::Subcommand)]
pub(in crate::cli) enum Kind {
    /// Boards with exactly one solution and no redundant clue
    LightUp(BoardFlags),
    /// Gardens; by default within the judge's limits
    Garden(GardenFlags),
}

#[derive(clap::Args)]
struct Series {
    /// The size
    #[arg(long, value_name = "ROWSxCOLS", value_parser = size)]
    size: Size,

    /// How many puzzles, all different
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,

    /// The same seed gives the same puzzles, within one version
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,

    /// The format to write [default: tatham, or judge for gardens]
    #[arg(long, value_name = "FORMAT", value_parser = crate::cli::format_flag::format())]
    to: Option<Format>,
}

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  bulbs generate light-up --size 14x14 --count 5 --seed 7
  bulbs generate light-up --size 10x10 --walls 25 --symmetry quarter-turn --to puzz.link")]
pub(in crate::cli) struct BoardFlags {
    #[command(flatten)]
    series: Series,

    /// The share of cells that are walls: 20, 20% or 0.2
    #[arg(long, value_name = "PERCENT", default_value = "20", value_parser = share)]
    walls: f64,

    /// How the walls repeat
    #[arg(long, default_value = "half-turn")]
    symmetry: Symmetry,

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
    series: Series,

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
    let share = number.map(|number| if number < 1.0 && !text.ends_with('%') { number } else { number / 100.0 });
    share
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("expected a percentage from 0 to 100, or a fraction below 1")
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
        let size = Board::checked_size(self.series.size.rows, self.series.size.columns)?;
        if self.symmetry == Symmetry::QuarterTurn && size.rows != size.columns {
            bail!("quarter-turn symmetry needs a square, and the size is {size}");
        }
        let (solutions, wanted) = match (self.unsolvable, self.ambiguous) {
            (true, _) => (Solutions::None, "no solution"),
            (_, true) => (Solutions::Several, "several solutions"),
            _ => (Solutions::One, "exactly one solution"),
        };
        let request =
            Request { size, walls: self.walls, symmetry: self.symmetry, solutions, keep_clues: self.keep_clues };
        let (solver, mut workspace) = (common.solver(), Workspace::default());
        self.series.write(Format::Tatham, common, output, |rng| {
            match setter::make(rng, request, solver.limits.start(), &mut workspace) {
                Ok(Some(board)) => Ok(Ok(board.into())),
                Ok(None) => bail!(
                    "found no {size} board with {:.0}% walls and {wanted}; try another --walls or --symmetry",
                    self.walls * 100.0
                ),
                Err(miscount) => Ok(Err(miscount)),
            }
        })
    }
}

impl GardenFlags {
    fn run(&self, common: &Common, output: &mut Output) -> Result<()> {
        let size = Garden::checked_size(self.series.size.rows, self.series.size.columns)?;
        let needed = self.green.unwrap_or(1).saturating_add(self.red.unwrap_or(1));
        let land = size.area() - (self.lakes * size.area() as f64).round() as usize;
        let sites = self.sites.unwrap_or(JUDGE_SITES.min(land).max(needed));
        let usual = |spare: usize| spare.clamp(1, 3);
        let greens = self.green.unwrap_or(usual(self.red.map_or(sites / 2, |reds| sites.saturating_sub(reds))));
        let reds = self.red.unwrap_or(usual(sites.saturating_sub(greens)));
        if sites > land {
            bail!(
                "a {size} garden with {:.0}% lakes has room for {}, not {sites}",
                self.lakes * 100.0,
                counted(land, "site")
            );
        }
        Garden::check_doses(greens, reds, sites)?;
        let doses = Doses { sites, greens, reds };
        self.series
            .write(Format::Judge, common, output, |rng| Ok(Ok(gardens::scattered(rng, size, self.lakes, doses).into())))
    }
}

impl Series {
    fn write(
        &self,
        usual: Format,
        common: &Common,
        output: &mut Output,
        make: impl FnMut(&mut Rng) -> Result<Result<Puzzle, Stop>>,
    ) -> Result<()> {
        let mut writer = PuzzleWriter::new(self.to.unwrap_or(usual));
        if writer.format == Format::Svg && self.count > 1 && !common.json {
            bail!("an SVG file holds one puzzle, but --count is {}", self.count);
        }
        CONSOLE.set_idle(false);
        let outcome = self.fill(&mut writer, common, output, make);
        writer.finish(output)?;
        outcome
    }

    fn fill(
        &self,
        writer: &mut PuzzleWriter,
        common: &Common,
        output: &mut Output,
        mut make: impl FnMut(&mut Rng) -> Result<Result<Puzzle, Stop>>,
    ) -> Result<()> {
        let mut seen = FxHashSet::default();
        let mut repeats = 0;
        for attempt in (0..).take_while(|_| !CONSOLE.is_stopping()) {
            let ordinal = seen.len() as u64;
            if ordinal == self.count {
                break;
            } else if repeats == MOST_REPEATS {
                bail!(
                    "found only {} of this kind, not {}; try a larger --size",
                    counted(seen.len(), "different puzzle"),
                    self.count
                );
            }
            let puzzle = match make(&mut seeded(self.seed, attempt))? {
                Ok(puzzle) => puzzle,
                Err(miscount) => {
                    let stop =
                        crate::Finding::<()>::stopped(miscount).or_fault(Engine::Native)?.complete().unwrap_err();
                    output.remark(
                        "note",
                        format_args!(
                            "puzzle {} was not finished: {stop}; try more --walls, or a longer --time-limit",
                            ordinal + 1
                        ),
                    );
                    output.raise(Exit::Undecided);
                    break;
                }
            };
            repeats = if seen.insert(puzzle.id()) { 0 } else { repeats + 1 };
            if repeats == 0 {
                let entry = Entry::new(puzzle, writer.format, seen.len());
                super::convert::write(
                    Item { source: "<generated>", index: ordinal + 1, ordinal, entry: &entry },
                    writer,
                    common.json,
                    output,
                )?;
                output.flush();
                CONSOLE.handle.report(ordinal as f64 / self.count as f64);
            }
        }
        Ok(())
    }
}
