//! `include/pickwise.h`.

use std::path::Path;

use pickwise_c::PW_ABI_VERSION;

/// The header with each function under its exported name.
fn declarations() -> String {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let bindings = cbindgen::Builder::new().with_config(config).with_src(root.join("src/lib.rs")).generate().unwrap();
    let mut header = Vec::new();
    bindings.write(&mut header);
    String::from_utf8(header).unwrap()
}

/// Each function's name and parameters.
fn functions(header: &str) -> impl Iterator<Item = (&str, &str)> {
    header.split("\nPwStatus ").skip(1).map(|rest| rest.split_once(");").unwrap().0.split_once('(').unwrap())
}

#[test]
fn the_header_is_fresh() {
    let (exported, suffix) = (declarations(), format!("_v{PW_ABI_VERSION}"));
    let mut header = exported.replace(&format!("{suffix}("), "(");
    let mut names =
        String::from("// These carry the revision, so that a program built against another cannot start.\n");
    for name in functions(&exported).filter_map(|(name, _)| name.strip_suffix(&suffix)) {
        names += &format!("#define {name} {name}{suffix}\n");
    }
    let version = format!("#define PW_ABI_VERSION {PW_ABI_VERSION}\n");
    header = header.replace(&version, &format!("{version}\n{names}"));
    crate::assert_fresh("crates/pickwise-c/include/pickwise.h", &header);
}

/// A program with structs of other sizes must reach no function that would overrun them. It cannot have a handle, if all
/// that make one carry the revision. Other functions carry it too, or else refuse a wrong `struct_size` first.
#[test]
fn every_function_that_needs_no_handle_carries_the_revision() {
    let header = declarations();
    let handles =
        header.lines().filter_map(|line| line.strip_prefix("typedef struct ")?.strip_suffix(';')?.split_once(' '));
    let handles: Vec<String> = handles.map(|(name, _)| format!("{name} *")).collect();
    assert!(handles.contains(&"PwScene *".into()) && functions(&header).count() > 90);
    for (name, parameters) in functions(&header) {
        let is_handle = |parameter: &str| !parameter.contains("**") && handles.iter().any(|it| parameter.contains(it));
        let checks_size = name.ends_with("_init") || name == "pw_target_from_bounds";
        assert!(
            parameters.split(',').any(is_handle) || checks_size || name.ends_with(&format!("_v{PW_ABI_VERSION}")),
            "give {name} #[unsafe(export_name = \"…_v{PW_ABI_VERSION}\")] in place of no_mangle",
        );
    }
}
