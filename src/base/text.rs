//! Pieces of messages. A user's text stays text in them, whatever it holds.

/// Quotes a user's text for a message: cut short, and with control characters made visible.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    let head: String = text.chars().take(SHOWN).collect();
    let more = if head.len() < text.len() { "..." } else { "" };
    format!("`{}{more}`", printable(&head))
}

/// Escapes whatever a terminal would obey instead of showing.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        let reorders_text = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if c.is_control() || reorders_text || matches!(c, '\u{fffe}' | '\u{ffff}') {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// A number with its noun: `1 bulb`, `2 bulbs`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// As many items as a line has room for, and the number of the rest: `a, b and 3 more`.
pub(crate) fn abridged(items: &[impl std::fmt::Display]) -> String {
    const NAMED: usize = 12;
    let named = itertools::join(items.iter().take(NAMED), ", ");
    match items.len().saturating_sub(NAMED) {
        0 => named,
        rest => format!("{named} and {rest} more"),
    }
}
