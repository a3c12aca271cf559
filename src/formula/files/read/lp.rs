//! CPLEX's LP format, for linear objectives and rows. Where readers differ, this one follows HiGHS.

use std::collections::VecDeque;

use super::draft::{Draft, Expected, bound, coefficient};
use super::lp_tokens::{Section, Token, heading, tokens};
use crate::base::error::Error;
use crate::base::text::quoted;
use crate::formula::{Linear, Relation, Var};

#[derive(Default)]
struct Sum {
    terms: Vec<(f64, Var)>,
    constant: f64,
}

struct Parser<'a> {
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
    let draft = Draft::new(expected);
    let mut parser = Parser {
        tokens: tokens(text)?,
        line: 1,
        draft,
        has_read_objective: false,
        binaries: Vec::new(),
    };
    let mut section = parser
        .heading()
        .ok_or_else(|| parser.expected("`Maximize` or `Minimize`"))?;
    while section != Section::End {
        parser.section(section)?;
        if parser.tokens.is_empty() {
            return Err(Error::at(parser.line, "the file ends before `End`"));
        }
        section = parser
            .heading()
            .ok_or_else(|| parser.expected("a term or `Subject To`"))?;
    }
    if !parser.tokens.is_empty() {
        return Err(parser.expected("nothing after `End`"));
    }
    parser.finish()
}

/// The relation with its sides swapped.
fn mirrored(relation: Relation) -> Relation {
    match relation {
        Relation::AtMost => Relation::AtLeast,
        Relation::Equal => Relation::Equal,
        Relation::AtLeast => Relation::AtMost,
    }
}

impl<'a> Parser<'a> {
    fn section(&mut self, section: Section) -> Result<(), Error> {
        if let Section::Objective { minimises } = section {
            return self.objective(minimises);
        }
        while !matches!(self.peek(), None | Some(Token::Heading(..))) {
            match section {
                Section::Rows => self.row()?,
                Section::Bounds => self.bounds()?,
                Section::Generals => _ = self.integer()?,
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

    fn objective(&mut self, minimises: bool) -> Result<(), Error> {
        if std::mem::replace(&mut self.has_read_objective, true) {
            return Err(Error::at(self.line, "this is a second objective"));
        }
        self.draft.minimises = minimises;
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
        limits.push((relation, self.number()?));

        // A term after the number would pass for the start of the next row.
        let mut rest_of_line = self
            .tokens
            .iter()
            .take_while(|&&(line, _)| line == self.line)
            .peekable();
        if matches!(
            rest_of_line.peek(),
            Some((_, Token::Name(_) | Token::Sign(_) | Token::Number(_)))
        ) && !rest_of_line.any(|(_, token)| matches!(token, Token::Relation(_)))
        {
            return Err(self.expected("only a number on the right of a row"));
        }
        for (relation, bound) in limits {
            self.draft.add_row(name, &terms, relation, bound - constant);
        }
        Ok(())
    }

    /// Whether a number and a relation come next, and then a variable on the same line.
    fn starts_range(&self) -> bool {
        let mut ahead = self
            .tokens
            .iter()
            .filter(|(_, token)| !matches!(token, Token::Sign(_)));
        let (Some((_, Token::Number(_))), Some((line, Token::Relation(_)))) =
            (ahead.next(), ahead.next())
        else {
            return false;
        };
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
            limits.push((relation, self.number()?));
        } else if limits.is_empty() {
            let free = self.name().filter(|word| word.eq_ignore_ascii_case("free"));
            free.ok_or_else(|| Error::at(self.line, "expected a bound or `free`"))?;
            limits.extend([
                (Relation::AtLeast, f64::NEG_INFINITY),
                (Relation::AtMost, f64::INFINITY),
            ]);
        }
        let column = self.draft.column(variable);
        for (relation, value) in limits {
            match relation {
                Relation::AtLeast => column.min = value,
                Relation::AtMost => column.max = value,
                Relation::Equal => (column.min, column.max) = (value, value),
            }
        }
        Ok(())
    }

    /// `2 <=`, as it would read on the right.
    fn limit_on_the_left(&mut self) -> Result<(Relation, f64), Error> {
        let value = self.number()?;
        let relation = self
            .relation()
            .ok_or_else(|| self.expected("`<=`, `>=` or `=`"))?;
        Ok((mirrored(relation), value))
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
            let number = self
                .digits()
                .map(|digits| coefficient(digits, self.line))
                .transpose()?;
            let value = sign.unwrap_or(1.0) * number.unwrap_or(1.0);
            match (self.variable(), number, sign) {
                (Some(variable), ..) => sum.terms.push((value, variable)),
                (None, Some(_), _) => sum.constant += value,
                (None, None, Some(_)) => return Err(self.expected("a term after the sign")),
                (None, None, None) => return Ok(sum),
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
        self.name().map(|name| self.draft.variable(name))
    }

    fn expected(&self, what: &str) -> Error {
        match self.tokens.front() {
            Some(&(line, Token::Heading(_, word))) => Error::at(
                line,
                format!("expected {what}, but {} is a keyword", quoted(word)),
            ),
            next => Error::at(
                next.map_or(self.line, |&(line, _)| line),
                format!("expected {what}"),
            ),
        }
    }

    fn peek(&self) -> Option<Token<'a>> {
        self.tokens.front().map(|&(_, token)| token)
    }

    fn take<T>(&mut self, wanted: impl Fn(Token<'a>) -> Option<T>) -> Option<T> {
        let found = wanted(self.peek()?)?;
        self.line = self.tokens.pop_front()?.0;
        Some(found)
    }

    fn heading(&mut self) -> Option<Section> {
        self.take(|token| {
            if let Token::Heading(section, _) = token {
                Some(section)
            } else {
                None
            }
        })
    }

    fn label(&mut self) -> Option<&'a str> {
        self.take(|token| {
            if let Token::Label(label) = token {
                Some(label)
            } else {
                None
            }
        })
    }

    fn name(&mut self) -> Option<&'a str> {
        self.take(|token| {
            if let Token::Name(name) = token {
                Some(name)
            } else {
                None
            }
        })
    }

    fn digits(&mut self) -> Option<&'a str> {
        self.take(|token| {
            if let Token::Number(number) = token {
                Some(number)
            } else {
                None
            }
        })
    }

    fn sign(&mut self) -> Option<f64> {
        std::iter::from_fn(|| {
            self.take(|token| {
                if let Token::Sign(sign) = token {
                    Some(sign)
                } else {
                    None
                }
            })
        })
        .reduce(|all, sign| all * sign)
    }

    fn relation(&mut self) -> Option<Relation> {
        self.take(|token| {
            if let Token::Relation(relation) = token {
                Some(relation)
            } else {
                None
            }
        })
    }
}
