//! Whether a mesh encloses a volume, so that a sight line can lie inside it.

use foldhash::HashMap;
use glam::DVec3;

use crate::bvh::mesh::MeshBvh;

/// Vertices this close are one, as a share of the mesh's diagonal. The two sides of a seam often differ by rounding.
const WELD: f64 = 1.0 / (1 << 20) as f64;

/// A unit direction along which no model lines its vertices or edges up.
pub(crate) const SKEW: DVec3 = DVec3::new(0.426_401_432_711_221, 0.738_548_945_875_996, 0.522_232_967_867_094);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Closure {
    /// Some edge has an odd number of triangles.
    Open,
    /// Closed, with its faces wound alike. Inside is where the winding number is not 0, even if its pieces overlap.
    Oriented,
    /// Closed, with its faces wound any way. Inside is where a ray crosses it an odd number of times.
    Unoriented,
}

impl Closure {
    pub fn of(mesh: &MeshBvh) -> Self {
        let welded = weld(mesh);
        // For each edge, how many more triangles run along it one way than the other.
        let mut balances: HashMap<[u32; 2], i32> = HashMap::default();
        for [a, b, c] in mesh.triangles.iter().map(|triangle| triangle.map(|vertex| welded[vertex as usize])) {
            for [from, to] in [[a, b], [b, c], [c, a]] {
                *balances.entry([from.min(to), from.max(to)]).or_default() += from.cmp(&to) as i32;
            }
        }
        match balances.values().fold(0, |all, balance| all | balance) {
            0 => Self::Oriented,
            bits if bits & 1 == 0 => Self::Unoriented,
            _ => Self::Open,
        }
    }
}

/// For each vertex, the one that stands for all at its place.
fn weld(mesh: &MeshBvh) -> Vec<u32> {
    let tolerance = WELD * mesh.bounds.low.distance(mesh.bounds.high);
    let place = |vertex: u32| DVec3::from(mesh.vertices[vertex as usize]) - mesh.bounds.low;
    let mut welded: Vec<u32> = (0..mesh.vertices.len() as u32).collect();
    // Sorted along one direction, the vertices that are near each other are near in the list.
    let mut sorted: Vec<(f64, u32)> = welded.iter().map(|&vertex| (place(vertex).dot(SKEW), vertex)).collect();
    sorted.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    for (index, &(along, vertex)) in sorted.iter().enumerate() {
        let mut window = sorted[..index].iter().rev().take_while(|other| along - other.0 <= tolerance);
        if let Some(&(_, twin)) = window.find(|other| place(other.1).distance(place(vertex)) <= tolerance) {
            welded[vertex as usize] = welded[twin as usize];
        }
    }
    welded
}
