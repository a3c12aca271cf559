//! Builds a contestant's source file, as a contest's judge does.

use std::fs;
use std::path::Path;

use crate::base::error::Error;

/// The largest stack that a Java thread may ask for, in MB.
const MOST_JAVA_STACK: u64 = 1024;
/// Many solutions read a file of their own unless one of these is defined.
const C_DEFINES: [&str; 2] = ["-DONLINE_JUDGE", "-DBOJ"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    C,
    Cpp,
    Rust,
    Java,
    Python,
    JavaScript,
}

/// The words of two commands.
pub(super) struct Recipe {
    /// For a language that is not compiled, it checks the syntax.
    pub build: Vec<String>,
    pub run: Vec<String>,
}

impl Language {
    pub fn of(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()? {
            "c" => Self::C,
            "cpp" | "cc" | "cxx" | "c++" | "C" => Self::Cpp,
            "rs" => Self::Rust,
            "java" => Self::Java,
            "py" => Self::Python,
            "js" | "cjs" | "mjs" => Self::JavaScript,
            _ => return None,
        })
    }

    /// `source` is an absolute path. What is built goes in `folder`.
    pub(super) fn recipe(
        self,
        source: &Path,
        folder: &Path,
        memory_mb: u64,
    ) -> Result<Recipe, Error> {
        let file = &*source.to_string_lossy();
        let binary = folder.join(format!("solution{}", std::env::consts::EXE_SUFFIX));
        let binary = &*binary.to_string_lossy();
        let words = |words: &[&str]| words.iter().copied().map(String::from).collect::<Vec<_>>();
        let compiled = |compiler: &[&str], libraries: &[&str]| Recipe {
            build: words(&[compiler, &[file, "-o", binary], libraries].concat()),
            run: words(&[binary]),
        };
        let [judge, baekjoon] = C_DEFINES;
        Ok(match self {
            Self::C => compiled(
                &["gcc", "-O2", "-std=gnu17", "-w", judge, baekjoon],
                &["-lm"],
            ),
            Self::Cpp => compiled(&["g++", "-O2", "-std=gnu++20", "-w", judge, baekjoon], &[]),
            Self::Rust => compiled(
                &[
                    "rustc",
                    "-O",
                    "--edition=2021",
                    "--crate-name=solution",
                    "-Awarnings",
                ],
                &[],
            ),
            Self::Java => java(source, folder, memory_mb)?,
            Self::Python => {
                let python = if cfg!(windows) { "python" } else { "python3" };
                let check =
                    "import sys; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";
                Recipe {
                    build: words(&[python, "-I", "-c", check, file]),
                    run: words(&[python, "-B", file]),
                }
            }
            Self::JavaScript => {
                // Node must notice an overflow before the system does.
                let stack = format!("--stack-size={}", memory_mb * 900);
                Recipe {
                    build: words(&["node", "--check", file]),
                    run: words(&["node", &stack, file]),
                }
            }
        })
    }
}

/// javac wants a file that is named after its public class, whatever its author called it.
fn java(source: &Path, folder: &Path, memory_mb: u64) -> Result<Recipe, Error> {
    let bytes = fs::read(source).map_err(Error::io)?;
    let text = String::from_utf8_lossy(&bytes);
    let outline = JavaOutline::of(&text);
    let copy = folder.join(outline.file_name());
    fs::write(&copy, text.trim_start_matches('\u{feff}')).map_err(Error::io)?;
    let folder = &folder.to_string_lossy();
    let heap = format!("-Xmx{memory_mb}m");
    let stack = format!("-Xss{}m", memory_mb.min(MOST_JAVA_STACK));
    let build = [
        "javac",
        "-encoding",
        "UTF-8",
        "-nowarn",
        "-d",
        folder,
        &copy.to_string_lossy(),
    ]
    .map(String::from);
    let run = [
        "java",
        &heap,
        &stack,
        "-XX:+UseSerialGC",
        "-XX:-UsePerfData",
        "-cp",
        folder,
        &outline.main_class(),
    ];
    Ok(Recipe {
        build: build.into(),
        run: run.map(String::from).into(),
    })
}

/// The names at the top level of a Java file.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct JavaOutline {
    package: Option<String>,
    public_class: Option<String>,
    class_with_main: Option<String>,
}

impl JavaOutline {
    pub fn of(text: &str) -> Self {
        let code = without_comments_and_strings(text)
            .replace('{', " { ")
            .replace('}', " } ");
        let words: Vec<_> = code
            .split(|c: char| c.is_whitespace() || ";(<".contains(c))
            .filter(|word| !word.is_empty())
            .collect();
        let mut outline = Self::default();
        let mut depth = 0;
        let mut class = None;
        let mut is_public = false;
        for pair in words.windows(2) {
            match (depth, pair[0], pair[1]) {
                (_, "{", _) => depth += 1,
                (_, "}", _) => depth -= 1,
                (0, "package", name) => outline.package = Some(name.to_owned()),
                (0, "public", _) => is_public = true,
                (0, "class" | "record" | "enum" | "interface", name) => {
                    class = Some(name.to_owned()).filter(|name| {
                        name.chars()
                            .all(|c| c.is_alphanumeric() || "_$".contains(c))
                    });
                    if std::mem::take(&mut is_public) {
                        outline.public_class.clone_from(&class);
                    }
                }
                (1, "void", "main") if outline.class_with_main.is_none() => {
                    outline.class_with_main.clone_from(&class)
                }
                _ => {}
            }
        }
        outline
    }

    pub fn file_name(&self) -> String {
        let class = self.public_class.as_ref().or(self.class_with_main.as_ref());
        format!("{}.java", class.map_or("Main", String::as_str))
    }

    fn main_class(&self) -> String {
        let class = self.class_with_main.as_deref().unwrap_or("Main");
        match &self.package {
            Some(package) => format!("{package}.{class}"),
            None => class.to_owned(),
        }
    }
}

fn without_comments_and_strings(mut text: &str) -> String {
    let mut code = String::new();
    while let Some(start) = text.find(['/', '"', '\'']) {
        code += &text[..start];
        code.push(' ');
        let rest = &text[start + 1..];
        let after = |end: &str| rest.split_once(end).map_or("", |(_, after)| after);
        text = match (text.as_bytes()[start], rest.bytes().next()) {
            (b'/', Some(b'/')) => after("\n"),
            (b'/', Some(b'*')) => after("*/"),
            (b'/', _) => rest,
            (quote, _) => after_quote(rest, quote),
        };
    }
    code + text
}

fn after_quote(text: &str, quote: u8) -> &str {
    let mut is_escaped = false;
    let end = text.bytes().position(|byte| {
        let closes = byte == quote && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        closes
    });
    end.map_or("", |end| &text[end + 1..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_java_files_classes_are_found_past_its_comments_and_inner_classes() {
        let outline = JavaOutline::of(
            "/* public class Old { */ package boj.gold; class Pair<T> { char c = '{'; String s = \"\\\"}\"; }
             public final class Garden { public static class Cell {} public static void main(String[] a) {} }",
        );
        assert_eq!(outline.file_name(), "Garden.java");
        assert_eq!(outline.main_class(), "boj.gold.Garden");
    }
}
