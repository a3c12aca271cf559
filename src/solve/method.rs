//! Who answers: an engine, its model, and any solver of the user's. That decides whose word a claim
//! is, and who is to blame for a wrong one.

use crate::base::error::Error;
use crate::base::text::quoted;
use crate::formula::{Effort, Outside};
use crate::models::{Engine, Model};

#[derive(Clone, Copy)]
pub(super) struct Method<'a> {
    /// `None` is the native engine.
    pub model: Option<&'a Model>,
    pub outside: &'a Outside,
}

impl Method<'_> {
    pub const NATIVE: Self = Self {
        model: None,
        outside: Outside::NONE,
    };

    /// The engine that did the work. An encoder's is known only from what it printed.
    pub fn engine_after(self, effort: Option<Effort>) -> Engine {
        self.model
            .map_or(Engine::Native, |model| model.engine_after(effort))
    }

    pub fn model_name(self) -> Option<String> {
        self.model.map(|model| model.name().to_owned())
    }

    pub fn solver_name(self, engine: Engine) -> Option<String> {
        let model = self.model?;
        let outside = self.outside_solver(engine).map(String::from);
        Some(outside.unwrap_or_else(|| model.solver_name(engine)))
    }

    pub fn is_users_formulation(self) -> bool {
        self.users_model().is_some()
    }

    /// Says whose word a claim is, unless it is our own engine's.
    pub fn hearsay(self, engine: Engine, claim: &str) -> Option<String> {
        let model = self.users_model().map(|model| quoted(model.name()));
        let whose = match (self.outside_solver(engine), model) {
            (None, None) => return None,
            (Some(_), None) => "the other solver's word".to_owned(),
            (None, Some(model)) => format!("the word of the model {model}"),
            (Some(_), Some(model)) => format!("the other solver's word, on the model {model}"),
        };
        Some(format!("that {claim} is {whose}"))
    }

    pub fn broken_rule(self, engine: Engine, rule: &str) -> Error {
        let fault = format!("gives an answer that breaks the rules: {rule}");
        self.blame(engine, &fault)
    }

    /// A wrong answer is a fault in bulbs only if nothing of the user's had a part in it.
    pub fn blame(self, engine: Engine, fault: &str) -> Error {
        let solver = self.outside_solver(engine).map(quoted);
        let Some(model) = self.users_model() else {
            return match solver {
                Some(solver) => Error::input(format!("the solver {solver} {fault}")),
                None => Error::fault(format!("the {engine} engine {fault}")),
            };
        };
        let kind = if model.is_encoder() {
            "encoder"
        } else {
            "model"
        };
        let mut culprit = format!("the {kind} {}", quoted(model.name()));
        if let Some(solver) = solver {
            culprit += &format!(", on the solver {solver},");
        }
        let advice = "`bulbs audit` shows what is wrong with a formula";
        Error::input(format!("{culprit} {fault}; {advice}"))
    }

    fn users_model(&self) -> Option<&Model> {
        self.model.filter(|model| !model.is_ours())
    }

    pub fn outside_solver(&self, engine: Engine) -> Option<&str> {
        let program = match engine {
            Engine::Sat => self.outside.sat.as_ref(),
            Engine::Ilp => self.outside.ilp.as_ref(),
            _ => None,
        };
        Some(program?.name())
    }
}
