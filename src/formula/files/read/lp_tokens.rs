//! The words and symbols of an LP file.
//!
//! A line's end is mostly just a space. A keyword is a heading, unless it stands where only a name
//! makes sense.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::draft::Unsupported;
use crate::base::error::Error;
use crate::base::text::quoted;
use crate::formula::Relation;

/// No number needs more characters, and trying longer ones would take quadratic time.
const LONGEST_NUMBER: usize = 400;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Section {
    Objective {
        minimises: bool,
    },
    Rows,
    Bounds,
    Generals,
    Binaries,
    /// Refused unless it is empty, as HiGHS writes it.
    Unsupported(Unsupported),
    End,
}

/// A heading comes before any shorter one that it starts with.
const HEADINGS: [(&[&str], Section); 10] = [
    (
        &["max", "maximize", "maximise", "maximum"],
        Section::Objective { minimises: false },
    ),
    (
        &["min", "minimize", "minimise", "minimum"],
        Section::Objective { minimises: true },
    ),
    (
        &[
            "subject to",
            "such that",
            "st",
            "s.t.",
            "st.",
            "lazy constraints",
            "user cuts",
        ],
        Section::Rows,
    ),
    (&["bound", "bounds"], Section::Bounds),
    (
        &["general constraints", "gencons", "pwlobj"],
        Section::Unsupported(Unsupported::General),
    ),
    (
        &["gen", "general", "generals", "integer", "integers"],
        Section::Generals,
    ),
    (&["bin", "binary", "binaries"], Section::Binaries),
    (
        &["semi-continuous", "semi", "semis"],
        Section::Unsupported(Unsupported::SemiContinuous),
    ),
    (&["sos"], Section::Unsupported(Unsupported::Sos)),
    (&["end"], Section::End),
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Token<'a> {
    Heading(Section, &'a str),
    Label(&'a str),
    Name(&'a str),
    Number(&'a str),
    Sign(f64),
    Relation(Relation),
}

/// A symbol comes before any shorter one that it starts with.
const SYMBOLS: [(&str, Token); 10] = [
    ("<=", Token::Relation(Relation::AtMost)),
    ("=<", Token::Relation(Relation::AtMost)),
    (">=", Token::Relation(Relation::AtLeast)),
    ("=>", Token::Relation(Relation::AtLeast)),
    ("==", Token::Relation(Relation::Equal)),
    ("<", Token::Relation(Relation::AtMost)),
    (">", Token::Relation(Relation::AtLeast)),
    ("=", Token::Relation(Relation::Equal)),
    ("+", Token::Sign(1.0)),
    ("-", Token::Sign(-1.0)),
];

#[derive(Default)]
struct Lexer<'a> {
    tokens: VecDeque<(usize, Token<'a>)>,
    line: usize,
    section: Option<Section>,
    /// The keywords that have named a variable, as they were spelled.
    keyword_names: FxHashSet<&'a str>,
}

/// Each token with its line.
pub(super) fn tokens(text: &str) -> Result<VecDeque<(usize, Token<'_>)>, Error> {
    let mut lexer = Lexer {
        line: 1,
        ..Lexer::default()
    };
    let mut rest = text;
    while !rest.is_empty() {
        let blank = blank_length(rest);
        if blank > 0 {
            lexer.line += rest[..blank].matches('\n').count();
            rest = &rest[blank..];
        } else {
            let starts_line = text[..text.len() - rest.len()].ends_with('\n');
            rest = lexer.read(rest, starts_line)?;
        }
    }
    Ok(lexer.tokens)
}

impl<'a> Lexer<'a> {
    /// Takes one token, and returns what follows it.
    fn read(&mut self, text: &'a str, starts_line: bool) -> Result<&'a str, Error> {
        if let Some(Section::Unsupported(part)) = self.section
            && heading(text).is_none()
        {
            return Err(part.at(self.line));
        } else if let (Some(rest), Some((_, Token::Number(_)))) =
            (text.strip_prefix('*'), self.tokens.back())
        {
            return Ok(rest);
        }
        let (mut token, mut rest) = token(text).ok_or_else(|| misfit(text, self.line))?;
        if let Token::Heading(section, word) = token {
            if self.is_name(word, rest, starts_line)? {
                self.keyword_names.insert(word);
                token = Token::Name(word);
                rest = &text[word.len()..];
            } else {
                self.section = Some(section);
            }
        }
        self.tokens.push_back((self.line, token));
        Ok(rest)
    }

    /// Whether a keyword, which `rest` follows, names a variable here.
    fn is_name(&self, word: &str, rest: &str, starts_line: bool) -> Result<bool, Error> {
        if rest.trim_start().is_empty() {
            return Ok(false);
        } else if self.is_within_a_term() || after_spaces(rest).starts_with(['<', '>', '=']) {
            return Ok(true);
        }
        let is_known = self.keyword_names.contains(word);
        if is_known
            && starts_line
            && matches!(self.section, Some(Section::Generals | Section::Binaries))
        {
            let cause = format!(
                "{} may be a heading or the variable; give that another name",
                quoted(word)
            );
            return Err(Error::at(self.line, cause));
        }
        Ok(is_known && !starts_line)
    }

    /// Whether a sign, a coefficient, a label or a relation has just gone before, on this line.
    fn is_within_a_term(&self) -> bool {
        let mut before = self
            .tokens
            .iter()
            .rev()
            .take_while(|&&(line, _)| line == self.line)
            .map(|&(_, token)| token);
        match before.next() {
            Some(Token::Sign(_) | Token::Label(_) | Token::Relation(_)) => true,
            Some(Token::Number(_)) => !matches!(
                before.find(|token| !matches!(token, Token::Sign(_))),
                Some(Token::Relation(_))
            ),
            _ => false,
        }
    }
}

/// The length of the space or the comment that `text` starts with.
fn blank_length(text: &str) -> usize {
    if text.starts_with(['\\', ';']) {
        text.find('\n').unwrap_or(text.len())
    } else if text.starts_with("/*") {
        text.find("*/").map_or(text.len(), |end| end + "*/".len())
    } else {
        text.len() - text.trim_start().len()
    }
}

fn misfit(text: &str, line: usize) -> Error {
    let shown = text.lines().next().unwrap_or_default();
    if text.starts_with("->") {
        Unsupported::Indicator.at(line)
    } else if text.starts_with(['[', '^', '*']) {
        Unsupported::Quadratic.at(line)
    } else {
        Error::at(
            line,
            format!(
                "{} is not part of a linear program",
                quoted(shown.trim_end())
            ),
        )
    }
}

fn token(text: &str) -> Option<(Token<'_>, &str)> {
    if text.starts_with("->") || text.starts_with([',', '/', '[']) {
        return None;
    } else if let Some(found) = SYMBOLS
        .iter()
        .find_map(|&(symbol, token)| Some((token, text.strip_prefix(symbol)?)))
    {
        return Some(found);
    }
    let (word, rest) = text.split_at(word_length(text));
    if word.is_empty() {
        None
    } else if let Some(rest) = after_spaces(rest).strip_prefix(':') {
        Some((Token::Label(word), rest))
    } else if let Some((section, rest)) = heading(text) {
        Some((Token::Heading(section, word), rest))
    } else if let Some(length) = number_length(text) {
        Some((Token::Number(&text[..length]), &text[length..]))
    } else if ["inf", "infinity", "nan"]
        .iter()
        .any(|number| number.eq_ignore_ascii_case(word))
    {
        Some((Token::Number(word), rest))
    } else {
        Some((Token::Name(word), rest))
    }
}

fn after_spaces(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_whitespace() && c != '\n')
}

/// A typographic sign such as `−` is no part of a name, so that it is refused.
fn ends_word(c: char) -> bool {
    if c.is_ascii() {
        !c.is_ascii_graphic() || "+-<>=:]*^\\".contains(c)
    } else {
        !c.is_alphanumeric()
    }
}

/// A word may have indexes in brackets, as in Gurobi's `y[0,-1]`.
fn word_length(text: &str) -> usize {
    let mut depth = 0;
    let is_end = |c: char| {
        match c {
            '[' => depth += 1,
            ']' if depth > 0 => depth -= 1,
            _ if depth > 0 => return c.is_whitespace(),
            _ => return ends_word(c),
        }
        false
    };
    text.find(is_end).unwrap_or(text.len())
}

fn number_length(text: &str) -> Option<usize> {
    if !text.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
        return None;
    }
    let span = text
        .bytes()
        .take(LONGEST_NUMBER)
        .take_while(|byte| b"0123456789.eE+-".contains(byte))
        .count();
    (1..=span)
        .rev()
        .find(|&length| text[..length].parse::<f64>().is_ok())
}

/// The section whose heading `text` starts with, and what follows that.
pub(super) fn heading(text: &str) -> Option<(Section, &str)> {
    let after = |heading: &str| {
        heading.split(' ').try_fold(text, |rest, keyword| {
            let (word, rest) = after_spaces(rest).split_at_checked(keyword.len())?;
            (word.eq_ignore_ascii_case(keyword) && rest.chars().next().is_none_or(ends_word))
                .then_some(rest)
        })
    };
    HEADINGS
        .iter()
        .find_map(|&(headings, section)| Some((section, headings.iter().find_map(|it| after(it))?)))
}
