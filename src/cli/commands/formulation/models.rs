//! `bulbs models`

use anyhow::Result;

use crate::cli::flags::common::Common;
use crate::cli::output::console::Output;
use crate::cli::output::table::write_columns;
use bulbs::Model;
use bulbs::formats::results::Versioned;
use bulbs::formulation::Listing;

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

impl Flags {
    pub fn run(&self, common: &Common, output: &mut Output) -> Result<()> {
        if let Some(name) = &self.name {
            output.stdout.extend(Model::built_in_text(name)?.bytes());
            return Ok(());
        }
        let mut listings = Listing::built_in();
        if let Some(wanted) = common.hints().puzzle {
            listings.retain(|listing| listing.puzzle == wanted);
        }
        if common.json {
            for listing in &listings {
                output.json(&Versioned::new(listing));
            }
        } else {
            let rows: Vec<_> = listings.into_iter().map(row).collect();
            write_columns(output, "", usize::MAX, &rows);
        }
        Ok(())
    }
}

fn row(listing: Listing) -> Vec<String> {
    let default = if listing.is_default { "default" } else { "" };
    vec![
        listing.name,
        listing.puzzle.to_string(),
        default.to_owned(),
        listing.description,
    ]
}
