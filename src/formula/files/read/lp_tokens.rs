//! The words and symbols of an LP file.
//!
//! A line's end is mostly just a space. A keyword is a heading, unless it stands where only a name
//! makes sense.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::draft::Sense;
use super::unsupported::Unsupported;
use crate::base::error::Error;
use crate::base::text::quoted;
use crate::formula::Relation;

/// No number needs more characters, and trying longer ones would take quadratic time.
const LONGEST_NUMBER: usize = 400;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Section {
    Objective(Sense),
    Rows,
    Bounds,
    /// The variables that are whole.
    Generals,
    /// Those that are 0 or 1.
    Binaries,
    /// Refused unless it is empty, as HiGHS writes it.
    Unsupported(Unsupported),
    End,
}

/// A heading comes before any shorter one that it starts with.
const HEADINGS: [(&[&str], Section); 10] = [
    (
        &["max", "maximize", "maximise", "maximum"],
        Section::Objective(Sense::Maximise),
    ),
    (
        &["min", "minimize", "minimise", "minimum"],
        Section::Objective(Sense::Minimise),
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
    /// With its first word, as it was spelled.
    Heading(Section, &'a str),
    /// The name of a row, before its colon.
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
    /// Whether the token in hand stands at the very start of its line.
    starts_line: bool,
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
            lexer.starts_line = text[..text.len() - rest.len()].ends_with('\n');
            rest = lexer.read(rest)?;
        }
    }
    Ok(lexer.tokens)
}

impl<'a> Lexer<'a> {
    /// Takes one token, and returns what follows it.
    fn read(&mut self, text: &'a str) -> Result<&'a str, Error> {
        if let Some(Section::Unsupported(part)) = self.section
            && heading(text).is_none()
        {
            return Err(part.at(self.line));
        }
        // `2 * x` is the same as `2 x`.
        if let Some((_, Token::Number(_))) = self.tokens.back()
            && let Some(rest) = text.strip_prefix('*')
        {
            return Ok(rest);
        }
        let (token, rest) = token(text).ok_or_else(|| misfit(text, self.line))?;
        if let Token::Heading(section, word) = token {
            if self.is_name(word, rest)? {
                self.keyword_names.insert(word);
                self.tokens.push_back((self.line, Token::Name(word)));
                return Ok(&text[word.len()..]);
            }
            self.section = Some(section);
        }
        self.tokens.push_back((self.line, token));
        Ok(rest)
    }

    /// Whether a keyword, which `rest` follows, names a variable here.
    fn is_name(&self, word: &str, rest: &str) -> Result<bool, Error> {
        let ends_file = rest.trim_start().is_empty();
        if ends_file {
            return Ok(false);
        }
        if self.is_within_a_term() || after_spaces(rest).starts_with(['<', '>', '=']) {
            return Ok(true);
        }
        if !self.keyword_names.contains(word) {
            return Ok(false);
        }
        let lists_names = matches!(self.section, Some(Section::Generals | Section::Binaries));
        if self.starts_line && lists_names {
            let word = quoted(word);
            let cause = format!("{word} may be a heading or the variable; give that another name");
            return Err(Error::at(self.line, cause));
        }
        Ok(!self.starts_line)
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
            // A number after a relation is no coefficient, but the end of a row.
            Some(Token::Number(_)) => {
                let before_number = before.find(|token| !matches!(token, Token::Sign(_)));
                !matches!(before_number, Some(Token::Relation(_)))
            }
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

/// The error for text that starts with no token.
fn misfit(text: &str, line: usize) -> Error {
    if text.starts_with("->") {
        return Unsupported::Indicator.at(line);
    }
    if text.starts_with(['[', '^', '*']) {
        return Unsupported::Quadratic.at(line);
    }
    let shown = quoted(text.lines().next().unwrap_or_default().trim_end());
    Error::at(line, format!("{shown} is not part of a linear program"))
}

/// The token that `text` starts with, and what follows it.
fn token(text: &str) -> Option<(Token<'_>, &str)> {
    if text.starts_with("->") || text.starts_with([',', '/', '[']) {
        return None;
    }
    for (symbol, token) in SYMBOLS {
        if let Some(rest) = text.strip_prefix(symbol) {
            return Some((token, rest));
        }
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
    } else if is_named_number(word) {
        Some((Token::Number(word), rest))
    } else {
        Some((Token::Name(word), rest))
    }
}

fn is_named_number(word: &str) -> bool {
    ["inf", "infinity", "nan"]
        .iter()
        .any(|name| name.eq_ignore_ascii_case(word))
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
    for (place, c) in text.char_indices() {
        match c {
            '[' => depth += 1,
            ']' if depth > 0 => depth -= 1,
            _ if c.is_whitespace() || depth == 0 && ends_word(c) => return place,
            _ => {}
        }
    }
    text.len()
}

/// The length of the longest number that `text` starts with. A name may follow at once, as in `2e`.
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
    for (spellings, section) in HEADINGS {
        if let Some(rest) = spellings
            .iter()
            .find_map(|spelling| after_keywords(text, spelling))
        {
            return Some((section, rest));
        }
    }
    None
}

/// What follows these words, if `text` starts with them in any case.
fn after_keywords<'a>(text: &'a str, keywords: &str) -> Option<&'a str> {
    let mut rest = text;
    for keyword in keywords.split(' ') {
        let (word, after) = after_spaces(rest).split_at_checked(keyword.len())?;
        let is_whole_word = after.chars().next().is_none_or(ends_word);
        if !is_whole_word || !word.eq_ignore_ascii_case(keyword) {
            return None;
        }
        rest = after;
    }
    Some(rest)
}
