//! The browser package's types for settings, from the core's table of fields.

use pickwise::settings::{ByName, Field, Kind, Value};
use pickwise::sight::{Cone, Outline, Vision};
use pickwise::{Outcome, Rule, Snap, assist, awareness, pointer, targeting};

fn camel(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap().to_owned();
    words.fold(first, |name, word| name + &word[..1].to_uppercase() + &word[1..])
}

fn union<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    names.into_iter().map(|name| format!("{:?}", camel(name))).collect::<Vec<_>>().join(" | ")
}

fn member(field: &Field) -> String {
    let kind = match field.kind {
        Kind::Flag => "boolean".into(),
        Kind::Number | Kind::Whole => "number".into(),
        Kind::Choice(names) => union(names.iter().copied()),
        Kind::Text => "string".into(),
        Kind::Vector(_) => "ArrayLike<number>".into(),
        Kind::Nested("Strategy") => "readonly Zone[]".into(),
        Kind::Nested("Cone") => "readonly Cone[]".into(),
        Kind::Nested("Rule") => r#"Rule | Rule["kind"]"#.into(),
        Kind::Nested(name) => name.into(),
    };
    let default = match field.default() {
        Some(Value::Number(number)) if field.kind == Kind::Whole && number == f64::from(u32::MAX) => "~0".into(),
        Some(Value::Number(f64::INFINITY)) => "Infinity".into(),
        Some(Value::Text(name)) => format!("{:?}", camel(&name)),
        Some(Value::None) | None => String::new(),
        Some(value) => value.to_string(),
    };
    let default = if default.is_empty() { default } else { format!(" @default {default}") };
    // The names in backticks are other settings.
    let doc =
        field.doc.split('`').enumerate().map(|(place, part)| if place % 2 == 1 { camel(part) } else { part.into() });
    format!("  /** {}{default} */\n  {}?: {kind};\n", doc.collect::<Vec<_>>().join("`"), camel(field.name))
}

/// `first` is the members that are no settings of the core's.
fn interface(doc: &str, name: &str, first: &str, fields: &[Field]) -> String {
    format!("\n/** {doc} */\nexport interface {name} {{\n{first}{}}}\n", fields.iter().map(member).collect::<String>())
}

fn preset(names: impl IntoIterator<Item = &'static str>) -> String {
    let doc = "The settings to start from. The defaults below are those of the first.";
    format!("  /** {doc} */\n  preset?: {};\n", union(names))
}

#[test]
fn the_types_of_settings_are_fresh() {
    let mut text = String::from("// Generated from the core's settings by scripts/generate. Do not edit.\n\n");
    text += "import type { Zone } from \"./targeting.js\";\n";
    let mut rules = Vec::new();
    for rule in Rule::all() {
        // `Ray` is taken, here as in Rust.
        let name = camel(&format!("_{}", rule.kind())).replace("Ray", "RayCast");
        text += &interface(rule.summary(), &name, &format!("  kind: {:?};\n", camel(rule.kind())), rule.fields());
        rules.push(name);
    }
    text += &format!("\nexport type Rule = {};\n", rules.join(" | "));
    let outcomes = union(Outcome::ALL.iter().map(|outcome| outcome.name()));
    text += &format!("\n/** How a candidate fared. */\nexport type Outcome = {outcomes};\n");

    let pointers = preset(pointer::Preset::ALL.iter().map(|preset| preset.name()));
    let games = preset(targeting::Preset::ALL.iter().map(|preset| preset.name()));
    let degrees = "How a pointer behaves. Angles are in degrees; for an aim by pixel, a degree is 40 logical pixels.";
    for (doc, name, first, fields) in [
        (degrees, "PointerSettings", &*pointers, pointer::Settings::FIELDS),
        ("How targeting feels.", "TargetingSettings", &games, targeting::Settings::FIELDS),
        ("What to snap to, and from how far.", "Snap", "", Snap::FIELDS),
        ("One field of view.", "Cone", "", Cone::FIELDS),
        ("The eyesight of one kind of observer.", "Vision", "", Vision::FIELDS),
        ("How the outline of a field of view is traced.", "Outline", "", Outline::FIELDS),
        ("How quickly observers catch on and calm down.", "AwarenessSettings", "", awareness::Settings::FIELDS),
        ("How much aim assist helps. Angles are in degrees.", "AssistSettings", "", assist::Settings::FIELDS),
    ] {
        text += &interface(doc, name, first, fields);
    }
    crate::assert_fresh("engines/web/src/types/settings.ts", &text);
}
