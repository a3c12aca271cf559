//! A model, and the registry of the built-in ones.

use std::fmt;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::definition::{Definition, Encoder, for_boards, for_gardens};
use super::{Engine, Variables, file};
use crate::formula::Effort;
use crate::formula::{Cnf, Counter, IlpSolver, Linear, Target};
use crate::process::program::Program;

use crate::base::error::Error;
use crate::base::text::quoted;
use crate::garden::Garden;
use crate::light_up::Board;
use crate::puzzle::{Puzzle, PuzzleKind};

macro_rules! built_in {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_str!(concat!("../../models/", $name, ".toml")))),*]
    };
}

const BUILT_IN: [(&str, &str); 18] = built_in![
    "sat-cells",
    "sat-cells-ladder",
    "sat-runs",
    "sat-runs-pairwise",
    "sat-runs-bitwise",
    "sat-runs-commander",
    "sat-runs-bimander",
    "ilp-cells",
    "ilp-runs",
    "ilp-pairwise",
    "sat-waves",
    "sat-waves-totalizer",
    "ilp-waves",
    "sat-timeline",
    "sat-timeline-totalizer",
    "sat-timeline-plain",
    "ilp-timeline",
    "ilp-timeline-plain",
];

/// The merged timeline grows fast with the sites. Past these, `waves` is the default.
const TIMELINE_SITES: usize = 16;

/// A way to state one of the puzzles to a SAT or ILP solver. Cloning it is cheap.
///
/// # A formulation of your own
///
/// An encoder gets a formula that already has its *decisions*, and adds the constraints.
///
/// - For Light Up there is one decision for each of [`Board::white_cells`], true for a bulb. Set no
///   objective: the one that is asked for is added afterwards.
/// - For a garden there are two for each of [`Garden::sites`], true for a green and for a red dose.
///   The objective must be the number of flowers.
///
/// Answers are replayed by the rules, and a [`Comparison`](crate::Comparison) shows what they
/// cannot: a lost solution or a missed optimum. docs/formulations.md has an example.
#[derive(Clone)]
pub struct Model(pub(super) Arc<Definition>);

impl Model {
    /// No model file is longer.
    pub const MAX_FILE_BYTES: usize = 1 << 20;

    /// The built-in model of this name, such as `sat-cells`.
    ///
    /// # Errors
    ///
    /// If there is none. The message lists the names.
    pub fn named(name: &str) -> Result<Self, Error> {
        static PARSED: [OnceLock<Model>; BUILT_IN.len()] =
            [const { OnceLock::new() }; BUILT_IN.len()];
        let index = Self::built_in_index(name)?;
        let parse =
            || Self::from_toml(name, BUILT_IN[index].1).expect("the built-in models are tested");
        Ok(PARSED[index].get_or_init(parse).clone())
    }

    /// A built-in model, or else the model file at this path, whose text `read` gives. A built-in
    /// name comes first, so that a stray file cannot change what it means.
    ///
    /// # Errors
    ///
    /// If it is neither, or the file cannot be read as a model. The message names the file.
    pub fn named_or_read(
        name: &str,
        read: impl FnOnce(&Path) -> Result<String, Error>,
    ) -> Result<Self, Error> {
        let path = Path::new(name);
        match Self::named(name) {
            Err(_) if path.exists() || path.extension().is_some() || name.contains('/') => {
                // A copy of a built-in model must not pass for the original in results.
                let stem = path.file_stem().and_then(|stem| stem.to_str());
                let stem = stem.filter(|stem| Self::named(stem).is_err());
                read(path)
                    .and_then(|text| Self::from_toml(stem.unwrap_or(name), &text))
                    .map_err(|error| error.within(name))
            }
            named => named,
        }
    }

    /// Every built-in model.
    pub fn built_in() -> Vec<Self> {
        BUILT_IN
            .iter()
            .flat_map(|(name, _)| Self::named(name))
            .collect()
    }

    /// The file of a built-in model, as a start for your own.
    ///
    /// # Errors
    ///
    /// If there is none of that name.
    pub fn built_in_text(name: &str) -> Result<&'static str, Error> {
        Self::built_in_index(name).map(|index| BUILT_IN[index].1)
    }

    fn built_in_index(name: &str) -> Result<usize, Error> {
        BUILT_IN
            .iter()
            .position(|&(known, _)| known == name)
            .ok_or_else(|| {
                let names = BUILT_IN.map(|(name, _)| name).join(", ");
                Error::usage(format!(
                    "there is no model {}; the built-in ones are {names}",
                    quoted(name)
                ))
            })
    }

    /// A model from the text of a model file.
    ///
    /// # Errors
    ///
    /// If the text is not TOML, or has an unknown version, key or value. The message lists the
    /// choices.
    pub fn from_toml(name: &str, text: &str) -> Result<Self, Error> {
        file::parse(name, text).map(|definition| Self(Arc::new(definition)))
    }

    /// Light Up as clauses of your own.
    pub fn light_up_sat(
        name: &str,
        encode: impl Fn(&Board, &mut Cnf) + Send + Sync + 'static,
    ) -> Self {
        let fill = for_boards(move |board, cnf: &mut Cnf| {
            encode(board, cnf);
            cnf.check()
        });
        Self::custom(
            name,
            PuzzleKind::LightUp,
            Encoder::Cnf(Counter::Adder, fill),
        )
    }

    /// Light Up as an integer program of your own.
    pub fn light_up_ilp(
        name: &str,
        encode: impl Fn(&Board, &mut Linear) + Send + Sync + 'static,
    ) -> Self {
        let fill = for_boards(move |board, linear: &mut Linear| {
            encode(board, linear);
            linear.check()
        });
        Self::custom(
            name,
            PuzzleKind::LightUp,
            Encoder::Linear(IlpSolver::default(), fill),
        )
    }

    /// The garden as clauses of your own.
    pub fn garden_sat(
        name: &str,
        encode: impl Fn(&Garden, &mut Cnf) + Send + Sync + 'static,
    ) -> Self {
        Self::custom(
            name,
            PuzzleKind::Garden,
            Encoder::Cnf(Counter::Adder, for_gardens(encode)),
        )
    }

    /// The garden as an integer program of your own.
    pub fn garden_ilp(
        name: &str,
        encode: impl Fn(&Garden, &mut Linear) + Send + Sync + 'static,
    ) -> Self {
        Self::custom(
            name,
            PuzzleKind::Garden,
            Encoder::Linear(IlpSolver::default(), for_gardens(encode)),
        )
    }

    /// Either puzzle as a formula that a program prints: CNF, WCNF, LP or MPS. It gets the puzzle
    /// as JSON on standard input, and the model has the program's name. docs/formulations.md has
    /// the rest.
    pub fn encoder(program: Program) -> Self {
        Self::encoder_with(program, Variables::default())
    }

    /// As [`Model::encoder`], for a program that names or numbers the decisions in its own way.
    pub fn encoder_with(program: Program, variables: Variables) -> Self {
        let name = program.name().to_owned();
        Self::custom(&name, None, Encoder::Program(program, variables))
    }

    /// The same encoder read with a variable for every cell, unless its variables were given.
    pub(crate) fn read_by_cells(&self) -> Option<Self> {
        match &self.0.encoder {
            Encoder::Program(program, variables) if *variables == Variables::default() => {
                Some(Self::encoder_with(program.on_trial(), Variables::CELLS))
            }
            _ => None,
        }
    }

    /// The names that its formula has for the decisions.
    pub(crate) fn decision_names(&self, puzzle: &Puzzle) -> Vec<String> {
        match &self.0.encoder {
            Encoder::Program(_, variables) => variables.names(puzzle).unwrap_or_default(),
            _ => Variables::default().names(puzzle).unwrap_or_default(),
        }
    }

    fn custom(name: &str, puzzle: impl Into<Option<PuzzleKind>>, encoder: Encoder) -> Self {
        let formulation = if let Encoder::Program(program, _) = &encoder {
            &program.line
        } else {
            name
        };
        Self(Arc::new(Definition {
            formulation: formulation.to_owned(),
            name: name.to_owned(),
            description: String::new(),
            puzzle: puzzle.into(),
            encoder,
            is_ours: false,
        }))
    }

    /// The model that an engine uses unless it is given another. On a garden SAT has one that shares
    /// no idea with the other engines, so that their agreement means more.
    pub(crate) fn default_for(engine: Engine, puzzle: &Puzzle) -> Option<Self> {
        match (engine, puzzle) {
            (Engine::Sat, Puzzle::Garden(garden)) if garden.sites.len() <= TIMELINE_SITES => {
                Self::named("sat-timeline").ok()
            }
            _ => Self::quickest_for(engine, puzzle.kind()),
        }
    }

    /// The model of an engine for work in which only speed counts.
    pub(crate) fn quickest_for(engine: Engine, puzzle: PuzzleKind) -> Option<Self> {
        let name = match (engine, puzzle) {
            (Engine::Native | Engine::Auto, _) => return None,
            (Engine::Sat, PuzzleKind::LightUp) => "sat-cells",
            (Engine::Ilp, PuzzleKind::LightUp) => "ilp-cells",
            (Engine::Sat, PuzzleKind::Garden) => "sat-waves",
            (Engine::Ilp, PuzzleKind::Garden) => "ilp-waves",
        };
        Self::named(name).ok()
    }

    /// A model that passes for one of ours.
    #[cfg(test)]
    pub(crate) fn ours(
        encode: fn(&Board, &mut Cnf) -> Result<(), crate::base::finding::Stop>,
    ) -> Self {
        let mut model = Self::custom(
            "ours",
            PuzzleKind::LightUp,
            Encoder::Cnf(Counter::Adder, for_boards(encode)),
        );
        Arc::get_mut(&mut model.0).expect("it is new").is_ours = true;
        model
    }

    pub(crate) fn is_ours(&self) -> bool {
        self.0.is_ours
    }

    pub(crate) fn formulation(&self) -> &str {
        &self.0.formulation
    }

    pub(crate) fn is_encoder(&self) -> bool {
        self.program().is_some()
    }

    pub(crate) fn program(&self) -> Option<&Program> {
        if let Encoder::Program(program, _) = &self.0.encoder {
            Some(program)
        } else {
            None
        }
    }

    /// The engine that did the work.
    pub(crate) fn engine_after(&self, effort: Option<Effort>) -> Engine {
        if effort.is_some_and(|effort| effort.is_linear) {
            Engine::Ilp
        } else {
            self.engine()
        }
    }

    /// The name of the solver that is built in for this model on that engine.
    pub(crate) fn solver_name(&self, engine: Engine) -> String {
        match self.0.encoder {
            Encoder::Linear(solver, _)
            | Encoder::Timeline(Target::Ilp(solver), _)
            | Encoder::Waves(Target::Ilp(solver), _) => solver.to_string(),
            _ if engine == Engine::Ilp => IlpSolver::default().to_string(),
            _ => "varisat".to_owned(),
        }
    }

    /// Whether its engine uses this model, on some puzzles, unless it is given another.
    pub fn is_default(&self) -> bool {
        let quickest = self
            .puzzle()
            .and_then(|puzzle| Self::quickest_for(self.engine(), puzzle));
        let mut defaults = quickest.into_iter().chain(Self::named("sat-timeline"));
        defaults.any(|default| Arc::ptr_eq(&default.0, &self.0))
    }

    /// The name that results show.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The engine that solves this model. An [encoder](Model::encoder) counts as SAT, but a linear
    /// program from it goes to the ILP engine, and its outcome says so.
    pub fn engine(&self) -> Engine {
        match self.0.encoder {
            Encoder::Cnf(..)
            | Encoder::Program(..)
            | Encoder::Timeline(Target::Sat(_), _)
            | Encoder::Waves(Target::Sat(_), _) => Engine::Sat,
            Encoder::Linear(..)
            | Encoder::Timeline(Target::Ilp(_), _)
            | Encoder::Waves(Target::Ilp(_), _) => Engine::Ilp,
        }
    }

    /// The engines that may solve it: its own, or for an [encoder](Model::encoder) either.
    pub fn possible_engines(&self) -> &'static [Engine] {
        match self.engine() {
            _ if self.is_encoder() => &[Engine::Sat, Engine::Ilp],
            Engine::Sat => &[Engine::Sat],
            _ => &[Engine::Ilp],
        }
    }

    /// Whether the model is for this kind of puzzle.
    pub fn applies_to(&self, puzzle: &Puzzle) -> bool {
        self.puzzle().is_none_or(|kind| kind == puzzle.kind())
    }

    /// The puzzle that the model is for. `None` if it takes both.
    pub fn puzzle(&self) -> Option<PuzzleKind> {
        self.0.puzzle
    }

    /// What the model's file says of it.
    pub fn description(&self) -> &str {
        &self.0.description
    }

    pub(crate) fn require_applies_to(&self, puzzle: &Puzzle) -> Result<(), Error> {
        let Some(its) = self.puzzle().filter(|&its| its != puzzle.kind()) else {
            return Ok(());
        };
        let (name, this) = (quoted(self.name()), puzzle.kind());
        Err(Error::usage(format!(
            "the model {name} is for {its} puzzles, and this is a {this} puzzle"
        )))
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Model").field(&self.name()).finish()
    }
}
