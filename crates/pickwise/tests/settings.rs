//! The table of settings tells the truth about each field.

use pickwise::settings::{ByName, Kind, Value};
use pickwise::sight::{Cone, Outline, Vision};
use pickwise::{Angle, Measure, Result, Rule, awareness, pointer, targeting};

/// Tries each number at both ends of its range and just past them, and each choice.
fn assert_table<S: ByName + Clone>(defaults: S, check: fn(&S) -> Result<()>) {
    check(&defaults).unwrap();
    for field in defaults.fields() {
        assert_eq!(defaults.get(field.name), field.default(), "{}", field.name);
        assert!(field.doc.ends_with('.') && !field.doc.starts_with(' '), "{:?}", field.doc);
        let accepts = |value: Value| {
            let mut settings = defaults.clone();
            let result = settings.set(field.name, value.clone()).and_then(|()| check(&settings));
            match &result {
                Ok(()) => assert_eq!(settings.get(field.name), Some(value)),
                Err(error) => assert!(error.to_string().starts_with(&format!("`{}` must", field.name)), "{error}"),
            }
            result.is_ok()
        };
        let range = field.range;
        match field.kind {
            Kind::Number => {
                assert_eq!(accepts(Value::Number(range.least)), !range.excludes_least, "{}", field.name);
                assert_eq!(accepts(Value::Number(range.most)), !range.excludes_most, "{}", field.name);
                assert!(!accepts(Value::Number(range.least.next_down())) && !accepts(Value::Number(f64::NAN)));
                assert_eq!(accepts(Value::Number(range.most.next_up())), range.most.is_infinite(), "{}", field.name);
            }
            Kind::Choice(names) => assert!(names.iter().all(|&name| accepts(Value::Text(name.into())))),
            Kind::Whole => assert!(accepts(Value::Number(1.0)) && !accepts(Value::Number(1.5))),
            _ => {}
        }
        assert!(!accepts(Value::Text("no such choice".into())));
    }
}

#[test]
fn every_field_takes_its_range_and_no_more() {
    Rule::all().for_each(|rule| assert_table(rule, Rule::check));
    assert_table(pointer::Settings::default(), pointer::Settings::check);
    assert_table(targeting::Settings::default(), targeting::Settings::check);
    assert_table(awareness::Settings::default(), awareness::Settings::check);
    assert_table(Vision::default(), Vision::check);
    assert_table(Cone::default(), Cone::check);
    assert_table(Outline::default(), Outline::check);
}

#[test]
fn a_rule_is_built_by_name() {
    let mut rule = Rule::of_kind("angle").unwrap();
    rule.set("measure", Value::Text("rim".into())).unwrap();
    rule.set("direct_hit", Value::Flag(false)).unwrap();
    assert_eq!(rule, Angle::default().measure(Measure::Rim).direct_hit(false).into());
    let error = rule.set("max_angel", Value::Number(1.0)).unwrap_err().to_string();
    assert!(error.starts_with("unknown field `max_angel`, expected one of `distance_power`, `max_angle`"), "{error}");
}

#[test]
fn none_means_no_limit_only_where_there_may_be_none() {
    let mut settings = pointer::Settings::default();
    settings.set("grace", Value::None).unwrap();
    assert_eq!(settings.grace, f64::INFINITY);
    assert_eq!(settings.set("dwell", Value::None).unwrap_err().to_string(), "`dwell` must be a number, not null");
}
