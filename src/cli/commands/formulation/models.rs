//! `bulbs models`

use anyhow::Result;
use serde::Serialize;

use crate::cli::console::Output;
use crate::cli::options::Common;
use crate::cli::table::write_columns;
use bulbs::PuzzleKind;
use bulbs::formats::results::{Named, Versioned};
use bulbs::{Engine, Model};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  bulbs models
  bulbs models sat-runs > mine.toml")]
pub(in crate::cli) struct Flags {
    /// Print this model's file, as a start for your own
    #[arg(conflicts_with = "json")]
    name: Option<String>,
}

#[derive(Serialize)]
struct Json<'a> {
    name: &'a str,
    puzzle: PuzzleKind,
    engine: Named<Engine>,
    default: bool,
    description: &'a str,
}

impl Flags {
    pub fn run(&self, common: &Common, output: &mut Output) -> Result<()> {
        if let Some(name) = &self.name {
            output.stdout.extend(Model::built_in_text(name)?.bytes());
            return Ok(());
        }
        let mut rows = Vec::new();
        let models = Model::built_in();
        let with_puzzles = models
            .iter()
            .filter_map(|model| Some((model, model.puzzle()?)));
        for (model, puzzle) in with_puzzles
            .filter(|&(_, puzzle)| common.hints().puzzle.is_none_or(|kind| kind == puzzle))
        {
            let (name, default, description) =
                (model.name(), model.is_default(), model.description());
            if common.json {
                output.json(&Versioned::new(Json {
                    name,
                    puzzle,
                    engine: Named(model.engine()),
                    default,
                    description,
                }));
            } else {
                rows.push(
                    [
                        name,
                        &puzzle.to_string(),
                        if default { "default" } else { "" },
                        description,
                    ]
                    .map(String::from)
                    .to_vec(),
                );
            }
        }
        write_columns(output, "", usize::MAX, &rows);
        Ok(())
    }
}
