//! A rule on the command line: `angle`, or `angle:distance_power=0,max_angle=20`.

use std::str::FromStr;

use pickwise::Rule;
use pickwise::settings::{ByName, Kind, Value};

/// Each rule with its settings and their defaults, for `--help`.
pub fn rules_help() -> String {
    let mut help = String::from("Rules and their settings:");
    for rule in Rule::all() {
        help += &format!("\n  {:<26}{}", rule.kind(), rule.summary());
        for field in rule.fields() {
            let default = field.default().map(|value| value.to_string().replace('"', "")).unwrap_or_default();
            help += &format!("\n    {:<24}{}", format!("{}={default}", field.name), field.doc);
            if let Kind::Choice(names) = field.kind {
                help += &format!(" [{}]", names.join(", "));
            }
        }
    }
    help
}

#[derive(Clone)]
pub struct NamedRule {
    pub rule: Rule,
    /// As it was typed.
    pub text: String,
}

impl FromStr for NamedRule {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (kind, settings) = text.split_once([':', ',']).unwrap_or((text, ""));
        let mut rule = Rule::of_kind(kind).map_err(|error| error.to_string())?;
        for setting in settings.split(',').filter(|setting| !setting.is_empty()) {
            let (name, value) = setting.split_once('=').ok_or(format!("expected NAME=VALUE, not `{setting}`"))?;
            rule.set(&name.trim().replace('-', "_"), value_of(value.trim())).map_err(|error| error.to_string())?;
        }
        rule.check().map_err(|error| error.to_string())?;
        Ok(Self { rule, text: text.into() })
    }
}

fn value_of(text: &str) -> Value {
    text.parse().map(Value::Number).or(text.parse().map(Value::Flag)).unwrap_or(Value::Text(text.into()))
}

impl NamedRule {
    pub fn heading(&self) -> &'static str {
        match self.rule {
            Rule::Visible(_) => "pickwise",
            Rule::Ray(rule) if rule.inflate == 0.0 => "Exact ray",
            Rule::Ray(_) => "Swollen colliders",
            Rule::Angle(rule) if rule.distance_power == 0.0 => "Plain angle",
            Rule::Angle(_) => "Weighted angle",
            Rule::Offset(_) => "Offset from the ray",
            Rule::Screen(_) => "Nearest on screen",
            Rule::Surface(_) => "Nearest surface",
            _ => "Rule",
        }
    }
}
