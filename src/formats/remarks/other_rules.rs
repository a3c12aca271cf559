//! Signs that a board is meant for other rules than those of Light Up. Several puzzles and all
//! variants have the same walls and clues, so the cells cannot tell.

use itertools::Itertools;

use crate::base::error::Error;
use crate::base::text::quoted;
use crate::formats::grid::header;

/// How the user overrules such a sign.
pub(in crate::formats) const ADVICE: &str =
    "if the standard rules of Light Up are meant, add `--puzzle light-up`";

pub(in crate::formats) const MARKED: &str = "the puzzle is marked as having variant rules";

/// Puzzles whose boards can pass for one of Light Up.
const LOOK_ALIKES: &str = "shakashaka nurikabe slitherlink loopy minesweeper kurodoko kuromasu kurotto tapa \
    fillomino shikaku hashi hashiwokakero sudoku kakuro yajilin koburin heyawake hitori sukoro lighthouses";

/// What the names of variants put beside that of Light Up.
const TWISTS: &str =
    "diagonal hex hexagonal triangular mirror mirrors toroidal torus regional liar knight cipher";

/// What a field for the variant holds if there is none.
const NO_VARIANT: [&str; 9] = [
    "", "0", "false", "null", "none", "standard", "classic", "normal", "default",
];

/// The words in which setters state the standard rules. Any other may bring a rule of its own.
const STANDARD_WORDS: &str = "a above across adjacent akari all along also always an and another any apply are \
    around art as at be been below beside between bijutsukan black block blocked blocking border both box bulb but \
    by can cannot cell classic clue column constraint contain corresponding count dark digit direct direction \
    directly do doe down each edge either emit empty end enjoy entire equal every exact exactly few fill first \
    follow for four from fun give given goal good grid ha had have here hit horizontal horizontally how i if \
    illuminate illuminated illuminating illumination immediately in including indicate inside into is it itself \
    lamp left light lightbulb lighting lightup line lit located long luck many may meet more must museum need \
    neighbor neighboring neighbour neighbouring never next no non normal not note number numbered obstruct of on \
    one onto or order orthogonal orthogonally other out outer own per place placed placing put puzzle ray re reach \
    regular remaining represent right row rule s same see seen send shaded shall share sharing shine should show \
    side sight so solve some space specify square standard stop stopped straight such surround surrounding t tell \
    than that the their them there these they this those through to total touch touching two unless unnumbered \
    unobstructed unshaded until up usual vanilla vertical vertically visible wall way well what when where which \
    white whole will with within without you zero";

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

pub(in crate::formats) fn is_look_alike(name: &str) -> bool {
    is_among(&name.to_lowercase(), LOOK_ALIKES)
}

/// Whether the value of a field such as `variant` names one.
pub(in crate::formats) fn names_a_variant(value: &str) -> bool {
    !NO_VARIANT
        .iter()
        .any(|plain| value.eq_ignore_ascii_case(plain))
        && !header::is_light_up(value)
}

/// The doubt that a title or a remark raises, if it speaks of a variant or of another puzzle.
pub(in crate::formats) fn in_title(title: &str) -> Option<Error> {
    const LONGEST_TITLE: usize = 1000;
    let title = &title[..title.floor_char_boundary(LONGEST_TITLE)];
    let has_any = |list| words(title).any(|word| is_among(&word, list));
    // `Variant 2` or `Variant B` only numbers the boards of an exercise.
    let is_numbering =
        words(title).filter(|word| word.len() > 1).count() == 1 && title.contains(' ');
    let is_variant = has_any("variant variante variation") && !is_numbering;
    let is_other = has_any(if header::mentions_light_up(title) {
        TWISTS
    } else {
        LOOK_ALIKES
    });
    (is_variant || is_other).then(|| {
        Error::input(format!(
            "{} speaks of another puzzle or a variant",
            quoted(title)
        ))
    })
}

/// The doubt that a setter's own words on the rules raise. They cannot be understood here, so they
/// pass only if they are about lights, and keep to the words of the standard rules.
pub(in crate::formats) fn in_rules(rules: &str) -> Option<Error> {
    let all = words(rules).collect_vec();
    let is_standard = |word: &str| {
        let stems = ["", "s", "es", "ed"].map(|ending| word.strip_suffix(ending));
        stems
            .into_iter()
            .flatten()
            .any(|stem| is_among(stem, STANDARD_WORDS))
    };
    let is_denied_diagonal =
        |at: usize| all[at].starts_with("diagonal") && at > 0 && all[at - 1] == "not";
    let stranger = (0..all.len()).find(|&at| !is_standard(&all[at]) && !is_denied_diagonal(at));
    let is_about_lights = all.iter().any(|word| {
        ["akari", "light", "bulb", "lamp"]
            .iter()
            .any(|it| word.contains(it))
    });
    let cause = match stranger {
        Some(at) => format!(
            "the puzzle has rules of its own, {}, which speak of {}",
            quoted(rules),
            quoted(&all[at])
        ),
        None if is_about_lights || all.is_empty() => return None,
        None => format!("the puzzle has rules of its own, {}", quoted(rules)),
    };
    Some(Error::input(cause))
}
