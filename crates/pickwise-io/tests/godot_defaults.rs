//! Godot's inspector needs each default and each choice written out in the script. They are held to the core's here.

use pickwise::settings::{Field, Kind, Value};
use pickwise::sight::{Cone, Vision};
use pickwise::targeting::Zone;
use pickwise::{assist, awareness, pointer, targeting};

/// The names in one of a script's enums, in lower case.
fn choices(script: &str, name: &str) -> Vec<String> {
    let body = script.split_once(&format!("enum {name} {{")).unwrap().1.split_once('}').unwrap().0;
    body.lines().filter_map(|line| Some(line.trim().split_once(',')?.0.to_lowercase())).collect()
}

/// Compares each exported property of a node with the setting of the same name, and gives how many there were.
fn compare(node: &str, fields: &[&[Field]]) -> usize {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../engines/godot/project/addons/pickwise");
    let script = std::fs::read_to_string(format!("{folder}/{node}.gd")).unwrap();
    let exports =
        script.lines().filter_map(|line| line.strip_prefix("@export")?.rsplit_once("var ")?.1.split_once(" := "));
    let mut compared = 0;
    for (name, default) in exports {
        let setting = match name {
            "wrap_scan" => "wrap",
            "max_range" => "range",
            same => same,
        };
        let Some(field) = fields.iter().copied().flatten().find(|field| field.name == setting) else { continue };
        let default = default.trim_end_matches(':');
        let default = match field.kind {
            Kind::Flag => Value::Flag(default.parse().unwrap()),
            Kind::Choice(names) => {
                let (name, value) = default.split_once('.').unwrap();
                assert_eq!(choices(&script, name), names, "{node}.{name}");
                Value::Text(value.to_lowercase())
            }
            // The inspector has no empty number, so 0 stands for none.
            _ if field.optional && default.parse() == Ok(0.0) => Value::None,
            _ => Value::Number(default.parse().unwrap()),
        };
        assert_eq!(Some(default), field.default(), "{node}.{name}");
        compared += 1;
    }
    compared
}

#[test]
fn the_nodes_start_with_the_defaults_of_the_core() {
    assert!(compare("targeting_system", &[targeting::Settings::FIELDS]) >= 14);
    assert!(compare("vision_cone_3d", &[Cone::FIELDS, Vision::FIELDS, awareness::Settings::FIELDS]) >= 13);
    assert!(compare("pick_pointer", &[pointer::Settings::FIELDS]) >= 1);
    assert!(compare("aim_assist", &[assist::Settings::FIELDS]) >= 6);
    assert!(compare("target_detector", &[Zone::FIELDS]) >= 1);
}
