//! Which materials of an OBJ model's MTL files are see-through.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use crate::Result;
use crate::input::Input;
use crate::mesh::{is_see_through, part_name};
use crate::parse::lines::Lines;
use crate::parse::words::{number, words};

/// Each material's opacity as `d` gives it, and as `Tr` does.
type Opacities = HashMap<Option<Arc<str>>, [Option<f64>; 2]>;

/// The names of the see-through materials. A library that is missing or damaged leaves its own opaque, as viewers do.
pub(super) fn see_through(libraries: &BTreeSet<Arc<str>>, input: &Input<'_>) -> HashSet<Option<Arc<str>>> {
    // A statement may name one file with spaces in its name, or several files.
    let names = libraries.iter().flat_map(|line| line.split_whitespace().chain([&**line]));
    let paths: BTreeSet<_> = names.filter_map(|name| input.companion(name)?.canonicalize().ok()).collect();
    let mut opacities = Opacities::new();
    for path in paths {
        read(&path, &mut opacities).ok();
    }
    opacities.retain(|name, [d, tr]| name.is_some() && d.or(*tr).is_some_and(is_see_through));
    opacities.into_keys().collect()
}

fn read(path: &Path, opacities: &mut Opacities) -> Result<()> {
    let input = Input::open(path.into())?;
    let (mut lines, mut material) = (Lines::open(&input)?, None);
    while lines.advance_to_text()? {
        let line = lines.line().trim_ascii();
        let value = || words(line).find_map(|word| number(word).ok());
        match words(line).next().unwrap_or_default() {
            keyword @ b"newmtl" => material = part_name(&line[keyword.len()..]),
            b"d" => opacities.entry(material.clone()).or_default()[0] = value(),
            // `Tr` is the transparency, but some exporters write `Tr 1` for an opaque material.
            b"Tr" => {
                opacities.entry(material.clone()).or_default()[1] = value().filter(|&tr| tr < 1.0).map(|tr| 1.0 - tr)
            }
            _ => {}
        }
    }
    Ok(())
}
