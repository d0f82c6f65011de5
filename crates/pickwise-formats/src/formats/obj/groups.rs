//! Sorts faces into parts: one for each group of each object.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use super::materials;
use crate::input::Input;
use crate::mesh::part_name;
use crate::output::Output;
use crate::{Part, TriangleMesh};

type Name = Option<Arc<str>>;

struct Group {
    name: Name,
    /// The number and the name of its object.
    object: (usize, Name),
    /// Its triangles, in runs that each have one material.
    runs: Vec<(Range<usize>, Name)>,
}

#[derive(Default)]
pub(super) struct Groups {
    /// In the order of their first faces.
    all: Vec<Group>,
    /// The current object's groups by name, since a file may return to a group.
    indices: HashMap<Name, usize>,
    object: (usize, Name),
    group: Name,
    material: Name,
    /// The group whose last run the next face continues.
    open: Option<usize>,
    libraries: BTreeSet<Arc<str>>,
}

impl Groups {
    /// Takes an `o`, `g`, `usemtl` or `mtllib` statement.
    pub fn take(&mut self, keyword: &[u8], name: &[u8]) {
        let name = part_name(name);
        self.open = None;
        match keyword {
            b"o" => (self.object, self.indices) = ((self.object.0 + 1, name), HashMap::new()),
            b"g" => self.group = name,
            b"usemtl" => self.material = name,
            _ => self.libraries.extend(name),
        }
    }

    pub fn add_triangles(&mut self, triangles: Range<usize>) {
        if let Some((run, _)) = self.open.and_then(|open| self.all[open].runs.last_mut()) {
            run.end = triangles.end;
        } else if !triangles.is_empty() {
            let index = *self.indices.entry(self.group.clone()).or_insert_with(|| {
                self.all.push(Group { name: self.group.clone(), object: self.object.clone(), runs: Vec::new() });
                self.all.len() - 1
            });
            self.all[index].runs.push((triangles, self.material.clone()));
            self.open = Some(index);
        }
    }

    pub fn deliver(self, mesh: &TriangleMesh, input: &Input<'_>, output: &mut Output<'_>) {
        let see_through: HashSet<Name> = materials::see_through(&self.libraries, input);
        for groups in self.all.chunk_by(|a, b| a.object.0 == b.object.0) {
            for Group { name, object: (_, object), runs } in groups {
                let (first, second) = if groups.len() == 1 { (object, name) } else { (name, object) };
                let triangles = runs.iter().flat_map(|(run, _)| &mesh.triangles[run.clone()]);
                output.part(|| Part {
                    name: first.clone().or(second.clone()),
                    see_through: runs.iter().all(|(_, material)| see_through.contains(material)),
                    ..Part::new(TriangleMesh::extract(&mesh.vertices, triangles))
                });
            }
        }
    }
}
