//! CPLEX's LP format, for linear objectives and rows. Where readers differ, this one follows HiGHS.
//!
//! ```text
//! Maximize
//!  value: x + 2 y
//! Subject To
//!  room: x + y <= 4
//! Bounds
//!  y <= 3
//! Generals
//!  x y
//! End
//! ```

use std::collections::VecDeque;

use super::draft::{Draft, Sense};
use super::expected::Expected;
use super::lp_tokens::{Section, Token, heading, tokens};
use super::numbers::{bound, coefficient};
use crate::base::error::Error;
use crate::base::text::quoted;
use crate::formula::linear::{Interval, Term};
use crate::formula::{Linear, Relation, Var};

/// A relation and the number on its right, as in `<= 4`.
struct Limit {
    relation: Relation,
    value: f64,
}

#[derive(Default)]
struct Sum {
    terms: Vec<Term>,
    constant: f64,
}

struct Parser<'a> {
    /// Those that have not been taken yet, each with its line.
    tokens: VecDeque<(usize, Token<'a>)>,
    /// The line of the last token that was taken.
    line: usize,
    draft: Draft<'a>,
    has_read_objective: bool,
    binaries: Vec<Var>,
}

pub(super) fn resembles(start: &str) -> bool {
    start.starts_with('\\') || start.starts_with("/*") || heading(start).is_some()
}

pub(super) fn read<'a>(text: &'a str, expected: &'a Expected<'a>) -> Result<Linear, Error> {
    let mut parser = Parser {
        tokens: tokens(text)?,
        line: 1,
        draft: Draft::new(expected),
        has_read_objective: false,
        binaries: Vec::new(),
    };
    parser.file()?;
    parser.finish()
}

/// Each method takes the tokens of the part that it is named after. One that returns an `Option`
/// takes nothing if that part does not come next.
impl<'a> Parser<'a> {
    fn file(&mut self) -> Result<(), Error> {
        let mut section = self
            .heading()
            .ok_or_else(|| self.expected("`Maximize` or `Minimize`"))?;
        while section != Section::End {
            self.section(section)?;
            if self.tokens.is_empty() {
                return Err(Error::at(self.line, "the file ends before `End`"));
            }
            section = self
                .heading()
                .ok_or_else(|| self.expected("a term or `Subject To`"))?;
        }
        if !self.tokens.is_empty() {
            return Err(self.expected("nothing after `End`"));
        }
        Ok(())
    }

    fn section(&mut self, section: Section) -> Result<(), Error> {
        if let Section::Objective(sense) = section {
            return self.objective(sense);
        }
        while !matches!(self.peek(), None | Some(Token::Heading(..))) {
            match section {
                Section::Rows => self.row()?,
                Section::Bounds => self.bounds()?,
                Section::Generals => {
                    self.integer()?;
                }
                Section::Binaries => {
                    let variable = self.integer()?;
                    self.binaries.push(variable);
                }
                _ => return Err(self.expected("a heading")),
            }
        }
        Ok(())
    }

    /// A binary variable keeps the bounds that the file gives it, in whichever order the sections
    /// come.
    fn finish(mut self) -> Result<Linear, Error> {
        for variable in self.binaries {
            let column = self.draft.column(variable);
            if column.max == f64::INFINITY {
                column.max = 1.0;
            }
        }
        self.draft.finish()
    }

    fn objective(&mut self, sense: Sense) -> Result<(), Error> {
        if self.has_read_objective {
            return Err(Error::at(self.line, "this is a second objective"));
        }
        self.has_read_objective = true;
        self.draft.sense = sense;
        self.label();
        let Sum { terms, constant } = self.sum()?;
        self.draft.add_to_objective(&terms, constant);
        Ok(())
    }

    /// `x + y <= 4`, or the range `2 <= x + y <= 4`.
    fn row(&mut self) -> Result<(), Error> {
        let name = self.label().unwrap_or_default();
        let mut limits = Vec::new();
        if self.starts_range() {
            limits.push(self.limit_on_the_left()?);
        }
        let Sum { terms, constant } = self.sum()?;
        let relation = self
            .relation()
            .ok_or_else(|| self.expected("a term, `<=`, `>=` or `=`"))?;
        let value = self.number()?;
        limits.push(Limit { relation, value });
        if self.has_trailing_term() {
            return Err(self.expected("only a number on the right of a row"));
        }
        for Limit { relation, value } in limits {
            self.draft.add_row(name, &terms, relation, value - constant);
        }
        Ok(())
    }

    /// Whether the line goes on with a term, but not with a whole row. That term would pass for the
    /// start of the next row.
    fn has_trailing_term(&self) -> bool {
        let on_this_line = self
            .tokens
            .iter()
            .take_while(|&&(line, _)| line == self.line);
        let mut rest = on_this_line.map(|&(_, token)| token);
        let is_term = matches!(
            rest.next(),
            Some(Token::Name(_) | Token::Sign(_) | Token::Number(_))
        );
        is_term && !rest.any(|token| matches!(token, Token::Relation(_)))
    }

    /// Whether a number and a relation come next, and then a variable on the same line.
    fn starts_range(&self) -> bool {
        let mut ahead = self
            .tokens
            .iter()
            .filter(|(_, token)| !matches!(token, Token::Sign(_)));
        let Some((_, Token::Number(_))) = ahead.next() else {
            return false;
        };
        let Some((line, Token::Relation(_))) = ahead.next() else {
            return false;
        };
        // The variable may have a coefficient before it.
        ahead
            .take(2)
            .any(|(other, token)| other == line && matches!(token, Token::Name(_)))
    }

    /// `x free`, `x <= 4`, `0 <= x` or `0 <= x <= 4`, with any relations.
    fn bounds(&mut self) -> Result<(), Error> {
        let mut limits = Vec::new();
        if !matches!(self.peek(), Some(Token::Name(_))) {
            limits.push(self.limit_on_the_left()?);
        }
        let variable = self.variable().ok_or_else(|| self.expected("a variable"))?;
        if let Some(relation) = self.relation() {
            let value = self.number()?;
            limits.push(Limit { relation, value });
        }
        if limits.is_empty() {
            return self.free(variable);
        }
        let column = self.draft.column(variable);
        for Limit { relation, value } in limits {
            match relation {
                Relation::AtLeast => column.min = value,
                Relation::AtMost => column.max = value,
                Relation::Equal => *column = column.with_range(Interval::point(value)),
            }
        }
        Ok(())
    }

    fn free(&mut self, variable: Var) -> Result<(), Error> {
        if !self
            .name()
            .is_some_and(|word| word.eq_ignore_ascii_case("free"))
        {
            return Err(Error::at(self.line, "expected a bound or `free`"));
        }
        let column = self.draft.column(variable);
        column.min = f64::NEG_INFINITY;
        column.max = f64::INFINITY;
        Ok(())
    }

    /// `2 <=`, as it would read on the right.
    fn limit_on_the_left(&mut self) -> Result<Limit, Error> {
        let value = self.number()?;
        let relation = self
            .relation()
            .ok_or_else(|| self.expected("`<=`, `>=` or `=`"))?;
        Ok(Limit {
            relation: relation.mirrored(),
            value,
        })
    }

    fn integer(&mut self) -> Result<Var, Error> {
        let variable = self.variable().ok_or_else(|| self.expected("a variable"))?;
        self.draft.column(variable).is_integer = true;
        Ok(variable)
    }

    /// A term without a sign is added.
    fn sum(&mut self) -> Result<Sum, Error> {
        let mut sum = Sum::default();
        loop {
            let sign = self.sign();
            let number = match self.digits() {
                Some(digits) => Some(coefficient(digits, self.line)?),
                None => None,
            };
            let value = sign.unwrap_or(1.0) * number.unwrap_or(1.0);
            if let Some(variable) = self.variable() {
                sum.terms.push((value, variable));
            } else if number.is_some() {
                sum.constant += value;
            } else if sign.is_some() {
                return Err(self.expected("a term after the sign"));
            } else {
                return Ok(sum);
            }
        }
    }

    /// A number that may be infinite.
    fn number(&mut self) -> Result<f64, Error> {
        let sign = self.sign().unwrap_or(1.0);
        let digits = self.digits().ok_or_else(|| self.expected("a number"))?;
        Ok(sign * bound(digits, self.line)?)
    }

    fn variable(&mut self) -> Option<Var> {
        let name = self.name()?;
        Some(self.draft.variable(name))
    }

    /// Several signs in a row make one.
    fn sign(&mut self) -> Option<f64> {
        let mut product = None;
        while let Some(Token::Sign(sign)) = self.peek() {
            self.advance();
            product = Some(sign * product.unwrap_or(1.0));
        }
        product
    }

    fn heading(&mut self) -> Option<Section> {
        let Token::Heading(section, _) = self.peek()? else {
            return None;
        };
        self.advance();
        Some(section)
    }

    fn label(&mut self) -> Option<&'a str> {
        let Token::Label(label) = self.peek()? else {
            return None;
        };
        self.advance();
        Some(label)
    }

    fn name(&mut self) -> Option<&'a str> {
        let Token::Name(name) = self.peek()? else {
            return None;
        };
        self.advance();
        Some(name)
    }

    fn digits(&mut self) -> Option<&'a str> {
        let Token::Number(digits) = self.peek()? else {
            return None;
        };
        self.advance();
        Some(digits)
    }

    fn relation(&mut self) -> Option<Relation> {
        let Token::Relation(relation) = self.peek()? else {
            return None;
        };
        self.advance();
        Some(relation)
    }

    fn peek(&self) -> Option<Token<'a>> {
        self.tokens.front().map(|&(_, token)| token)
    }

    fn advance(&mut self) {
        if let Some((line, _)) = self.tokens.pop_front() {
            self.line = line;
        }
    }

    /// The error for a next token that is not `what`.
    fn expected(&self, what: &str) -> Error {
        match self.tokens.front() {
            Some(&(line, Token::Heading(_, word))) => {
                let word = quoted(word);
                Error::at(line, format!("expected {what}, but {word} is a keyword"))
            }
            Some(&(line, _)) => Error::at(line, format!("expected {what}")),
            None => Error::at(self.line, format!("expected {what}")),
        }
    }
}
