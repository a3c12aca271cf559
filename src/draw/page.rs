//! Pictures on an HTML page that needs no other file, and that prints without cutting one.

use super::picture::Picture;
use super::svg::escape;

/// An inline block is never cut by a page. The heights let three rows of puzzles fit both A4 and
/// Letter.
const STYLE: &str = "\
@page { margin: 12mm }
body { max-width: 186mm; margin: 8mm auto; font: 11pt/1.35 Helvetica, Arial, sans-serif; color: #1d1d1f; background: white }
h1, h2 { margin: 0 0 2mm; font-size: 14pt; line-height: 6mm; break-after: avoid }
figure { display: inline-block; box-sizing: border-box; margin: 0; padding: 1mm 3mm; vertical-align: top; break-inside: avoid }
figcaption { padding-left: 2mm }
svg { display: block; width: auto; height: auto; max-width: 100% }
.puzzle { width: 50% } .puzzle svg { max-height: 73mm }
.large { width: 100% } .large svg { max-height: 230mm }
.solution { width: 33.3% } .solution svg { max-height: 52mm }
.step { width: 100%; margin-bottom: 5mm } .step svg { max-height: 110mm }
@media print { body { margin: 0 auto } h2 { break-before: page } }
";

pub(crate) const END: &str = "</body>\n</html>\n";

pub(crate) fn start(title: &str) -> String {
    let title = escape(title);
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n<h1>{title}</h1>\n"
    )
}

/// A heading that starts a new sheet.
pub(crate) fn section(title: &str) -> String {
    format!("<h2>{}</h2>\n", escape(title))
}

pub(crate) fn paragraph(text: &str) -> String {
    format!("<p>{}</p>\n", escape(text))
}

/// No white space follows it, which would take room between two figures.
pub(crate) fn figure(class: &'static str, title: &str, text: &str, picture: &Picture) -> String {
    let (title, text, svg) = (escape(title), escape(text), picture.svg());
    format!(
        "<figure class=\"{class}\">\n<figcaption><b>{title}.</b> {text}</figcaption>\n{svg}</figure>"
    )
}
