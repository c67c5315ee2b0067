//! An SVG written again, with each element's whole style in plain words on the element itself.

use resvg::usvg::roxmltree::{self, Node, ParsingOptions};
use simplecss::{AttributeOperator, DeclarationTokenizer, PseudoClass};

use super::{
    css::{self, Declaration, Rule},
    damaged,
};
use crate::{
    Error, Result,
    input::{limits, text::excerpt},
};

const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";
/// Without these, a wall may vanish.
const VITAL: [&str; 5] = ["fill", "stroke", "stroke-width", "color", "stop-color"];
/// Elements that draw nothing here.
const LEFT_OUT: [&str; 3] = ["style", "text", "foreignObject"];

#[derive(Default)]
pub(super) struct Document {
    markup: String,
    elements: Vec<Element>,
    /// Whether it has no size of its own, so that a browser would show it as large as the window.
    pub fills_window: bool,
}

struct Element {
    /// Where its style ends in the markup.
    style_end: usize,
    is_non_scaling: bool,
}

impl Document {
    pub fn of(text: &str) -> Result<Self> {
        let options = ParsingOptions { allow_dtd: true, ..Default::default() };
        let xml = roxmltree::Document::parse_with_options(text, options).map_err(damaged)?;
        let sheets =
            xml.descendants().filter(|node| node.has_tag_name("style")).flat_map(|node| node.children());
        let sheet = css::tidied(&String::from_iter(sheets.filter_map(|node| node.text())));
        let root = xml.root_element();
        let fills_window = root.attribute("width").is_none_or(|width| width.ends_with('%'));
        let mut document = Self { fills_window, ..Self::default() };
        document.append(root, &css::rules(&sheet), &mut Vec::new())?;
        Ok(document)
    }

    pub fn is_non_scaling(&self, element: usize) -> bool {
        self.elements.get(element).is_some_and(|element| element.is_non_scaling)
    }

    /// The SVG, in which each element may get one more declaration that overrides its own.
    pub fn text(&self, declaration: impl Fn(usize) -> Option<String>) -> String {
        let (mut text, mut copied) = (String::new(), 0);
        for (index, element) in self.elements.iter().enumerate() {
            text += &self.markup[copied..element.style_end];
            text.extend(declaration(index));
            copied = element.style_end;
        }
        text + &self.markup[copied..]
    }

    fn append<'a>(
        &mut self,
        node: Node<'a, '_>,
        rules: &'a [Rule],
        variables: &mut Vec<Declaration<'a>>,
    ) -> Result<()> {
        let (name, inherited) = (node.tag_name().name(), variables.len());
        if !node.is_element() || node.tag_name().namespace().unwrap_or(SVG) != SVG || LEFT_OUT.contains(&name)
        {
            return Ok(());
        }
        let (own, declarations): (Vec<_>, _) =
            cascade(node, rules).partition(|(name, _)| name.starts_with("--"));
        variables.extend(own);
        let style = plain_style(&declarations, variables)?;
        self.markup.extend(["<", name]);
        if self.elements.is_empty() {
            self.markup.extend([" xmlns:xlink=\"", XLINK, "\""]);
        }
        for attribute in node.attributes().filter(|attribute| attribute.name() != "style") {
            let prefix = match attribute.namespace() {
                None => " ",
                Some(XLINK) => " xlink:",
                _ => continue,
            };
            self.markup.extend([prefix, attribute.name(), "=\"", &escaped(attribute.value()), "\""]);
        }
        self.markup += " style=\"";
        for (name, value) in &style {
            self.markup.extend([name, ":", &escaped(value), ";"]);
        }
        let effect = style.iter().rfind(|(name, _)| *name == "vector-effect");
        let is_non_scaling = effect.is_some_and(|(_, effect)| effect == "non-scaling-stroke");
        self.elements.push(Element { style_end: self.markup.len(), is_non_scaling });
        self.markup += "\">";
        limits::check_drawing_bytes("the SVG with its styles", self.markup.len() as u64)?;
        node.children().try_for_each(|child| self.append(child, rules, variables))?;
        self.markup.extend(["</", name, ">"]);
        variables.truncate(inherited);
        Ok(())
    }
}

/// The declarations that apply to an element, weakest first.
fn cascade<'a>(node: Node<'a, '_>, rules: &'a [Rule]) -> impl Iterator<Item = Declaration<'a>> {
    let attributes = node.attributes().map(|attribute| (attribute.name(), attribute.value()));
    let attributes = attributes.filter(|(name, value)| {
        VITAL.contains(name) || *name == "vector-effect" || value.starts_with("var(")
    });
    let matching = rules.iter().filter(|rule| rule.selector.matches(&Selectable(node)));
    let inline = css::declarations(node.attribute("style").unwrap_or_default());
    let mut all = Vec::from_iter(
        attributes.chain(matching.flat_map(|rule| rule.declarations.iter().copied())).chain(inline),
    );
    all.sort_by_key(|(_, value)| value.ends_with("!important"));
    all.into_iter().map(|(name, value)| (name, value.trim_end_matches("!important").trim()))
}

/// A value that cannot be read gives way to another for its property, as in an older browser.
fn plain_style<'a>(
    declarations: &[Declaration<'a>],
    variables: &[Declaration],
) -> Result<Vec<(&'a str, String)>> {
    // resvg would stop at a declaration that it cannot parse, and lose the rest.
    let parses = |name: &str, value: &str| {
        DeclarationTokenizer::from(&*format!("{name}:{value}"))
            .next()
            .is_some_and(|parsed| parsed.value == value)
    };
    let (mut style, mut unread) = (Vec::new(), Vec::new());
    for &(name, value) in declarations {
        match css::resolved(value, variables) {
            Some(plain) => style.extend(parses(name, &plain).then_some((name, plain))),
            None => unread.push((name, value)),
        }
    }
    match unread.iter().find(|(name, _)| VITAL.contains(name) && style.iter().all(|(other, _)| other != name))
    {
        Some((name, value)) => Err(Error::Unsupported(format!(
            "the SVG's {name} {} is an undefined variable or CSS that cannot be drawn; export it as a PNG",
            excerpt(value)
        ))),
        None => Ok(style),
    }
}

fn escaped(value: &str) -> String {
    value.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

struct Selectable<'a, 'input>(Node<'a, 'input>);

impl simplecss::Element for Selectable<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Self)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Self)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        self.0.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        class == PseudoClass::FirstChild && self.prev_sibling_element().is_none()
    }
}
