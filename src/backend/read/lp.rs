//! CPLEX's LP format, for linear objectives and rows.

use std::collections::VecDeque;

use super::draft::{Draft, Expected, bound, coefficient};
use crate::backend::{Linear, Relation, Var};
use crate::base::error::{Error, quoted};

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Maximise,
    Minimise,
    Rows,
    Bounds,
    Generals,
    Binaries,
    End,
}

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Heading(Section),
    Label(&'a str),
    Name(&'a str),
    Number(&'a str),
    Sign(f64),
    Relation(Relation),
}

fn section(heading: &str) -> Option<Section> {
    Some(match heading.to_ascii_lowercase().as_str() {
        "max" | "maximize" | "maximise" | "maximum" => Section::Maximise,
        "min" | "minimize" | "minimise" | "minimum" => Section::Minimise,
        "subject to" | "such that" | "st" | "s.t." | "st." => Section::Rows,
        "bound" | "bounds" => Section::Bounds,
        "gen" | "general" | "generals" | "integer" | "integers" => Section::Generals,
        "bin" | "binary" | "binaries" => Section::Binaries,
        "end" => Section::End,
        _ => return None,
    })
}

pub(super) fn is_sense(word: &str) -> bool {
    matches!(section(word), Some(Section::Maximise | Section::Minimise))
}

fn tokens(text: &str) -> Result<VecDeque<(usize, Token<'_>)>, Error> {
    let mut tokens = VecDeque::new();
    for (line, text) in (1..).zip(text.lines()) {
        let mut rest = text.split('\\').next().unwrap_or_default().trim();
        // A heading has its line to itself, but for the first.
        let heading = if tokens.is_empty() { rest.split_whitespace().next().unwrap_or_default() } else { rest };
        if let Some(section) = section(heading) {
            tokens.push_back((line, Token::Heading(section)));
            rest = rest[heading.len()..].trim_start();
        } else if ["sos", "semi-continuous", "semis"].iter().any(|other| other.eq_ignore_ascii_case(rest)) {
            return Err(Error::at(line, format!("the section {} is not supported", quoted(rest))));
        }
        while !rest.is_empty() {
            let (token, after) = token(rest)
                .ok_or_else(|| Error::at(line, format!("{} is not part of a linear program", quoted(rest))))?;
            tokens.push_back((line, token));
            rest = after.trim_start();
        }
    }
    Ok(tokens)
}

fn token(text: &str) -> Option<(Token<'_>, &str)> {
    let relations =
        [("<=", Relation::AtMost), ("=<", Relation::AtMost), (">=", Relation::AtLeast), ("=>", Relation::AtLeast)];
    let relations =
        relations.into_iter().chain([("<", Relation::AtMost), (">", Relation::AtLeast), ("=", Relation::Equal)]);
    let mut symbols = relations
        .map(|(symbol, relation)| (symbol, Token::Relation(relation)))
        .chain([("+", Token::Sign(1.0)), ("-", Token::Sign(-1.0))]);
    if let Some(found) = symbols.find_map(|(symbol, token)| Some((token, text.strip_prefix(symbol)?))) {
        return Some(found);
    }
    let (word, rest) =
        text.split_at(text.find(|c: char| c.is_whitespace() || "+-<>=:[]*^".contains(c)).unwrap_or(text.len()));
    if let Some(rest) = rest.trim_start().strip_prefix(':').filter(|_| !word.is_empty()) {
        Some((Token::Label(word), rest))
    } else if text.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
        let span = text.find(|c: char| !c.is_ascii_digit() && !".eE+-".contains(c)).unwrap_or(text.len());
        let len = (1..=span.min(400)).rev().find(|&len| text[..len].parse::<f64>().is_ok())?;
        Some((Token::Number(&text[..len]), &text[len..]))
    } else if ["inf", "infinity"].iter().any(|infinite| infinite.eq_ignore_ascii_case(word)) {
        Some((Token::Number(word), rest))
    } else {
        (!word.is_empty()).then_some((Token::Name(word), rest))
    }
}

struct Parser<'a> {
    tokens: VecDeque<(usize, Token<'a>)>,
    /// The line of the last token that was taken.
    line: usize,
    draft: Draft<'a>,
}

pub(super) fn read<'a>(text: &'a str, expected: &Expected<'a>) -> Result<Linear, Error> {
    let mut parser = Parser { tokens: tokens(text)?, line: 1, draft: Draft::new(expected) };
    let mut section = parser
        .heading()
        .filter(|section| matches!(section, Section::Maximise | Section::Minimise))
        .ok_or_else(|| parser.expected("`Maximize` or `Minimize`"))?;
    parser.draft.minimises = section == Section::Minimise;
    parser.label();
    let (terms, constant) = parser.sum()?;
    parser.draft.add_to_objective(&terms, constant);
    loop {
        match (parser.heading(), section) {
            (Some(Section::End), _) if parser.tokens.is_empty() => return Ok(parser.draft.finish()),
            (Some(Section::End), _) => return Err(parser.expected("nothing after `End`")),
            (Some(Section::Maximise | Section::Minimise), _) => {
                return Err(Error::at(parser.line, "this is a second objective"));
            }
            (Some(next), _) => section = next,
            _ if parser.tokens.is_empty() => return Err(Error::at(parser.line, "the file ends before `End`")),
            (None, Section::Rows) => parser.row()?,
            (None, Section::Bounds) => parser.bounds()?,
            (None, Section::Generals | Section::Binaries) => {
                let name = parser.name().ok_or_else(|| parser.expected("a variable"))?;
                let column = parser.draft.column(name);
                column.is_integer = true;
                if section == Section::Binaries {
                    (column.min, column.max) = (column.min.max(0.0), column.max.min(1.0));
                }
            }
            _ => return Err(parser.expected("a sign or `Subject To`")),
        }
    }
}

impl<'a> Parser<'a> {
    fn take<T>(&mut self, wanted: impl Fn(Token<'a>) -> Option<T>) -> Option<T> {
        let found = wanted(self.tokens.front()?.1)?;
        self.line = self.tokens.pop_front()?.0;
        Some(found)
    }

    fn expected(&self, what: &str) -> Error {
        Error::at(self.tokens.front().map_or(self.line, |&(line, _)| line), format!("expected {what}"))
    }

    fn heading(&mut self) -> Option<Section> {
        self.take(|token| if let Token::Heading(section) = token { Some(section) } else { None })
    }

    fn label(&mut self) -> Option<&'a str> {
        self.take(|token| if let Token::Label(label) = token { Some(label) } else { None })
    }

    fn name(&mut self) -> Option<&'a str> {
        self.take(|token| if let Token::Name(name) = token { Some(name) } else { None })
    }

    fn digits(&mut self) -> Option<&'a str> {
        self.take(|token| if let Token::Number(number) = token { Some(number) } else { None })
    }

    fn sign(&mut self) -> Option<f64> {
        std::iter::from_fn(|| self.take(|token| if let Token::Sign(sign) = token { Some(sign) } else { None }))
            .reduce(|all, sign| all * sign)
    }

    fn relation(&mut self) -> Option<Relation> {
        self.take(|token| if let Token::Relation(relation) = token { Some(relation) } else { None })
    }

    fn number(&mut self, parse: fn(&str, usize) -> Result<f64, Error>) -> Result<f64, Error> {
        let sign = self.sign().unwrap_or(1.0);
        let digits = self.digits().ok_or_else(|| self.expected("a number"))?;
        Ok(sign * parse(digits, self.line)?)
    }

    /// The terms and the constant.
    fn sum(&mut self) -> Result<(Vec<(f64, Var)>, f64), Error> {
        let (mut terms, mut constant, mut sign) = (Vec::new(), 0.0, self.sign());
        loop {
            let number = self.digits().map(|digits| coefficient(digits, self.line)).transpose()?;
            let value = sign.unwrap_or(1.0) * number.unwrap_or(1.0);
            match (self.name(), number, sign) {
                (Some(name), ..) => terms.push((value, self.draft.variable(name))),
                (None, Some(_), _) => constant += value,
                (None, None, Some(_)) => return Err(self.expected("a term after the sign")),
                (None, None, None) => {}
            }
            sign = self.sign();
            if sign.is_none() {
                return Ok((terms, constant));
            }
        }
    }

    fn row(&mut self) -> Result<(), Error> {
        let (name, (terms, constant)) = (self.label().unwrap_or_default(), self.sum()?);
        let relation = self.relation().ok_or_else(|| self.expected("a sign, `<=`, `>=` or `=`"))?;
        let bound = self.number(coefficient)?;
        // A term after the number would pass for the start of the next row.
        if matches!(self.tokens.front(), Some(&(line, Token::Name(_) | Token::Sign(_))) if line == self.line) {
            return Err(self.expected("only a number on the right of a row"));
        }
        self.draft.add_row(name, &terms, relation, bound - constant);
        Ok(())
    }

    /// `x free`, `x <= 4`, `0 <= x` or `0 <= x <= 4`, with any relations.
    fn bounds(&mut self) -> Result<(), Error> {
        let mut limits = Vec::new();
        if !matches!(self.tokens.front(), Some((_, Token::Name(_)))) {
            let value = self.number(bound)?;
            limits.push((self.relation().ok_or_else(|| self.expected("`<=`, `>=` or `=`"))?, Relation::AtMost, value));
        }
        let name = self.name().ok_or_else(|| self.expected("a variable"))?;
        if let Some(relation) = self.relation() {
            limits.push((relation, Relation::AtLeast, self.number(bound)?));
        } else if limits.is_empty() {
            self.name()
                .filter(|word| word.eq_ignore_ascii_case("free"))
                .ok_or_else(|| Error::at(self.line, "expected a bound or `free`"))?;
            limits.extend(
                [(Relation::AtLeast, f64::NEG_INFINITY), (Relation::AtMost, f64::INFINITY)]
                    .map(|(relation, value)| (relation, Relation::AtLeast, value)),
            );
        }
        let column = self.draft.column(name);
        for (relation, makes_a_floor, value) in limits {
            match relation {
                Relation::Equal => (column.min, column.max) = (value, value),
                _ if relation == makes_a_floor => column.min = value,
                _ => column.max = value,
            }
        }
        Ok(())
    }
}
