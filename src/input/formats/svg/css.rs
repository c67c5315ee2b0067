//! The CSS that browsers know and resvg does not: variables, `light-dark()` and `:root`.

use simplecss::Selector;

/// resvg draws no stroke, and a black fill, for a colour that it cannot read.
const UNKNOWN_FUNCTIONS: [&str; 6] = ["calc(", "color(", "color-mix(", "hwb(", "lab(", "lch("];
/// Ends the search in a variable that refers to itself.
const MOST_SUBSTITUTIONS: usize = 32;

/// A property and its value.
pub(super) type Declaration<'a> = (&'a str, &'a str);

pub(super) struct Rule<'a> {
    pub selector: Selector<'a>,
    pub declarations: Vec<Declaration<'a>>,
}

pub(super) fn may_be_misread(text: &str) -> bool {
    let known_here = ["var(", "light-dark(", ":root", "non-scaling-stroke"];
    known_here
        .iter()
        .chain(&UNKNOWN_FUNCTIONS)
        .any(|word| memchr::memmem::find(text.as_bytes(), word.as_bytes()).is_some())
}

/// Without comments, and with a name for the root that the selector parser knows.
pub(super) fn tidied(sheet: &str) -> String {
    let mut pieces = sheet.split("/*");
    let first = pieces.next();
    let bare: String =
        first.into_iter().chain(pieces.filter_map(|piece| Some(piece.split_once("*/")?.1))).collect();
    bare.replace("svg:root", "svg").replace(":root", "svg")
}

/// The rules that hold on a light screen, weakest first.
pub(super) fn rules(mut sheet: &str) -> Vec<Rule<'_>> {
    let mut rules = Vec::new();
    while let Some((before, rest)) = sheet.split_once('{') {
        let heading = before.rsplit([';', '}']).next().unwrap_or(before).trim();
        if holds_on_a_light_screen(heading) {
            sheet = rest;
            continue;
        }
        let body;
        (body, sheet) = split_outside_brackets(rest, b'}').unwrap_or((rest, ""));
        for selector in heading.split(',').filter(|_| !heading.starts_with('@')).filter_map(Selector::parse) {
            rules.push(Rule { selector, declarations: declarations(body).collect() });
        }
    }
    rules.sort_by_key(|rule| rule.selector.specificity());
    rules
}

fn holds_on_a_light_screen(heading: &str) -> bool {
    match heading.strip_prefix("@media") {
        Some(query) => matches!(&*query.replace(' ', ""), "all" | "screen" | "(prefers-color-scheme:light)"),
        None => {
            heading.starts_with("@layer") || heading.starts_with("@supports") && !heading.contains("not ")
        }
    }
}

pub(super) fn declarations(mut block: &str) -> impl Iterator<Item = Declaration<'_>> {
    let pieces = std::iter::from_fn(move || {
        let piece;
        (piece, block) = split_outside_brackets(block, b';').or((!block.is_empty()).then_some((block, "")))?;
        Some(piece)
    });
    pieces.filter_map(|piece| piece.split_once(':')).map(|(name, value)| (name.trim(), value.trim()))
}

fn split_outside_brackets(text: &str, separator: u8) -> Option<(&str, &str)> {
    let mut depth = 0;
    let at = text.bytes().position(|byte| {
        let is_found = byte == separator && depth <= 0;
        depth += i32::from(matches!(byte, b'(' | b'{')) - i32::from(matches!(byte, b')' | b'}'));
        is_found
    })?;
    Some((&text[..at], &text[at + 1..]))
}

/// `value` in words that resvg knows, or `None`. The last of `variables` with a name counts.
pub(super) fn resolved(value: &str, variables: &[Declaration]) -> Option<String> {
    let mut value = value.to_owned();
    for _ in 0..MOST_SUBSTITUTIONS {
        let calls = ["var(", "light-dark("].into_iter().filter_map(|name| Some((value.find(name)?, name)));
        let Some((at, name)) = calls.min() else {
            return (!UNKNOWN_FUNCTIONS.iter().any(|name| value.contains(name))).then_some(value);
        };
        let (arguments, after) = split_outside_brackets(&value[at + name.len()..], b')')?;
        let (first, second) = split_outside_brackets(arguments, b',').unzip();
        let first = first.unwrap_or(arguments).trim();
        let chosen = match name {
            "var(" => variables
                .iter()
                .rfind(|variable| variable.0 == first)
                .map(|variable| variable.1)
                .or(second)?,
            _ => first,
        };
        value = [&value[..at], chosen.trim(), after].concat();
    }
    None
}
