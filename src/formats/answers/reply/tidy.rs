//! Takes LaTeX, tags, fences and JSON's escapes out of a reply.
//!
//! A *wrapper* says that what it holds is an answer: `\boxed{}`, `<answer>` tags, or a code fence
//! that is not for a programming language. Its ends become [`OPEN`] and [`CLOSE`].

use super::mention::Unreadable;

pub(super) const OPEN: char = '\u{2}';
pub(super) const CLOSE: char = '\u{3}';

const ANSWER_TAGS: [&str; 4] = ["answer", "solution", "final", "final_answer"];
const THOUGHT_TAGS: [&str; 3] = ["think", "thinking", "reasoning"];
const LONGEST_TAG: usize = 16;
const PLAIN_FENCES: [&str; 8] = [
    "",
    "text",
    "txt",
    "plain",
    "plaintext",
    "json",
    "latex",
    "markdown",
];
/// LaTeX commands that stand for a cell.
const SYMBOLS: [(&str, char); 8] = [
    ("ast", '*'),
    ("star", '*'),
    ("cdot", '.'),
    ("square", '.'),
    ("blacksquare", '#'),
    ("times", 'x'),
    ("circ", 'O'),
    ("bullet", '●'),
];

#[derive(Clone, Copy, PartialEq)]
enum Brace {
    Boxed,
    /// The argument of another command.
    Argument,
    Literal,
}

#[derive(Default)]
struct Tidier {
    out: String,
    braces: Vec<Brace>,
    is_in_fence: bool,
    is_in_answer: bool,
    is_in_thought: bool,
}

pub(super) fn without_markup(reply: &str) -> Result<String, Unreadable> {
    let mut tidier = Tidier::default();
    tidier.out.reserve(reply.len());
    let is_markup = |c: char| !c.is_ascii() || c < '\t' || "\\<`{}$\r".contains(c);
    let mut rest = reply;
    while let Some(at) = rest.find(is_markup) {
        tidier.out.push_str(&rest[..at]);
        rest = tidier.take(&rest[at..]);
    }
    tidier.out.push_str(rest);
    let is_in_box = tidier.braces.contains(&Brace::Boxed);
    if is_in_box || tidier.is_in_fence || tidier.is_in_answer || tidier.is_in_thought {
        return Err(Unreadable::CutOff);
    }
    Ok(tidier.out)
}

impl Tidier {
    /// Deals with the markup that `text` starts with, and gives what follows it.
    fn take<'a>(&mut self, text: &'a str) -> &'a str {
        if text.starts_with("```") {
            return self.fence(text.trim_start_matches('`'));
        }
        let mut chars = text.chars();
        let first = chars.next().unwrap_or_default();
        let rest = chars.as_str();
        match first {
            '\\' => return self.command(rest),
            '<' => return self.tag(rest),
            '{' => {
                self.braces.push(Brace::Literal);
                self.out.push('{');
            }
            '}' => match self.braces.pop() {
                Some(Brace::Boxed) => self.mark(CLOSE),
                Some(Brace::Argument) => {}
                _ => self.out.push('}'),
            },
            '\r' if rest.starts_with('\n') => {}
            '\r' => self.out.push('\n'),
            '\u{201c}' | '\u{201d}' => self.out.push('"'),
            '\u{2019}' => self.out.push('\''),
            '\u{2022}' if rest.starts_with(' ') && self.out.ends_with('\n') => self.out.push('-'),
            '\u{fe0f}' | '\u{feff}' | '\u{200b}' | '`' | '$' => {}
            // JSON reads the `\b` of an unescaped `\boxed` as a backspace.
            '\u{8}' if rest.starts_with("oxed{") => {
                self.open_box();
                return &rest["oxed{".len()..];
            }
            c if c.is_whitespace() || c.is_control() => self.out.push(' '),
            c => self.out.push(c),
        }
        rest
    }

    fn mark(&mut self, end: char) {
        self.out.extend(['\n', end, '\n']);
    }

    fn open_box(&mut self) {
        self.braces.push(Brace::Boxed);
        self.mark(OPEN);
    }

    fn fence<'a>(&mut self, rest: &'a str) -> &'a str {
        self.is_in_fence = !self.is_in_fence;
        if !self.is_in_fence {
            self.mark(CLOSE);
            return rest;
        }
        let after_word = rest.trim_start_matches(|c: char| c.is_ascii_lowercase() || c == '+');
        let has_language = after_word.starts_with(['\n', '\r']);
        let code = if has_language { after_word } else { rest };
        let language = &rest[..rest.len() - code.len()];
        self.mark(if PLAIN_FENCES.contains(&language) {
            OPEN
        } else {
            CLOSE
        });
        code
    }

    fn tag<'a>(&mut self, rest: &'a str) -> &'a str {
        let head = &rest[..rest.floor_char_boundary(LONGEST_TAG)];
        let tag = head.split_once('>').map_or("", |(tag, _)| tag);
        let opens = !tag.starts_with('/');
        let name = tag.trim_matches(['/', ' ']).to_ascii_lowercase();
        if ANSWER_TAGS.contains(&name.as_str()) {
            self.is_in_answer = opens;
            self.mark(if opens { OPEN } else { CLOSE });
        } else if THOUGHT_TAGS.contains(&name.as_str()) {
            self.is_in_thought = opens;
            self.mark(CLOSE);
        } else if name == "br" {
            self.out.push('\n');
        } else {
            self.out.push('<');
            return rest;
        }
        &rest[tag.len() + 1..]
    }

    /// `rest` follows a backslash.
    fn command<'a>(&mut self, rest: &'a str) -> &'a str {
        let after_name = rest.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let name = &rest[..rest.len() - after_name.len()];
        match name {
            "" => return self.escape(rest),
            "boxed" | "fbox" if after_name.starts_with('{') => {
                self.open_box();
                return &after_name[1..];
            }
            "begin" | "end" => return skip_arguments(after_name),
            "newline" => self.out.push('\n'),
            // A line break of a JSON string, before the first cells of a row.
            _ if name.starts_with('n') => {
                self.out.push('\n');
                return &rest[1..];
            }
            _ if after_name.starts_with('{') => {
                self.braces.push(Brace::Argument);
                return &after_name[1..];
            }
            _ => {
                let symbol = SYMBOLS.iter().find(|&&(known, _)| known == name);
                self.out.push(symbol.map_or(' ', |&(_, symbol)| symbol));
            }
        }
        after_name
    }

    fn escape<'a>(&mut self, rest: &'a str) -> &'a str {
        match rest.bytes().next() {
            // In a JSON string, a command has two backslashes.
            Some(b'\\') if rest[1..].starts_with("boxed") => return rest,
            Some(b'\\') => {
                self.out.push('\n');
                return rest[1..].trim_start();
            }
            Some(b'{') => self.out.push('['),
            Some(b'}') => self.out.push(']'),
            Some(b'(' | b')' | b'[' | b']' | b',' | b';' | b'!') => self.out.push(' '),
            _ => return rest,
        }
        &rest[1..]
    }
}

/// Passes over such as `{array}{ccc}`.
fn skip_arguments(mut rest: &str) -> &str {
    const LONGEST: usize = 256;
    while rest.starts_with('{')
        && let Some(end) = rest.bytes().take(LONGEST).position(|byte| byte == b'}')
    {
        rest = &rest[end + 1..];
    }
    rest
}
