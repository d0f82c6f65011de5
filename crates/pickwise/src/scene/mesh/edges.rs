//! The lines of a mesh that may be snapped to: its rims, and wherever its surface bends.
//!
//! Vertices at one position count as one, so it does not matter whether triangles share indices, and rims that lie along
//! each other are zipped up. How sharp a bend has to be is up to each query, and depends on the transform, so every bend
//! is kept.

use glam::DVec3;

use crate::bvh::mesh::MeshBvh;

/// Two directions are in line up to this angle in radians, which is a tenth of a degree. Rounding to `f32` stays under it.
const STRAIGHT: f64 = 1.75e-3;

/// Whether two directions run the same way.
pub(crate) fn is_straight(a: DVec3, b: DVec3) -> bool {
    a.normalize_or_zero().distance(b.normalize_or_zero()) <= STRAIGHT
}

/// A straight line between two joints, with nothing else meeting it on the way.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub joints: [u32; 2],
    /// The triangles on either side. A rim, or a line where three faces meet, has the same one twice.
    pub faces: [u32; 2],
    /// Whether no other triangle has it, so that it is gone when those two are.
    pub has_only_those: bool,
    /// As [`Edge::fold`], in the mesh's own space.
    pub own_fold: f64,
    /// Whether another edge goes straight on from each joint.
    pub runs_on: [bool; 2],
}

pub(crate) struct Edges {
    pub edges: Vec<Edge>,
    /// Each edge is the segment of its own position.
    pub bvh: MeshBvh,
    /// Pairs of a joint and an edge that ends there, in order.
    by_joint: Vec<(u32, u32)>,
}

impl Edges {
    pub(super) fn of(mesh: &MeshBvh) -> Self {
        let pieces = zipped(mesh, bends(mesh));
        let at = |joint: u32| DVec3::from(mesh.vertices[joint as usize]);
        let (by_joint, mut is_taken, mut edges) = (index(&pieces), vec![false; pieces.len()], Vec::new());
        for (first, &piece) in pieces.iter().enumerate() {
            if std::mem::replace(&mut is_taken[first], true) {
                continue;
            }
            // A finely divided mesh has many pieces in a row. Joined up, they cost a query no more than a coarse one.
            let (mut edge, along) = (piece, at(piece.joints[1]) - at(piece.joints[0]));
            for (end, outward) in edge.joints.iter_mut().zip([-along, along]) {
                while let &[(_, a), (_, b)] = ending_at(&by_joint, *end) {
                    let next = if is_taken[a as usize] { b } else { a } as usize;
                    let beyond = pieces[next].other_end(*end);
                    if is_taken[next] || !is_straight(outward, at(beyond) - at(*end)) {
                        break;
                    }
                    (is_taken[next], *end) = (true, beyond);
                }
            }
            edges.push(edge);
        }
        edges.shrink_to_fit();
        let by_joint = index(&edges);
        for index in 0..edges.len() {
            let joints @ [a, b] = edges[index].joints;
            edges[index].runs_on = [(joints[0], at(a) - at(b)), (joints[1], at(b) - at(a))].map(|(joint, outward)| {
                let mut beyond = ending_at(&by_joint, joint).iter().map(|it| edges[it.1 as usize].other_end(joint));
                beyond.any(|beyond| is_straight(outward, at(beyond) - at(joint)))
            });
        }
        let ends = edges.iter().flat_map(|edge| edge.joints.map(|joint| at(joint).into())).collect();
        Self { bvh: MeshBvh::of_segments(ends), by_joint, edges }
    }

    /// The edges that end at a joint.
    pub fn at_joint(&self, joint: u32) -> impl Iterator<Item = u32> {
        ending_at(&self.by_joint, joint).iter().map(|&(_, edge)| edge)
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.edges[..]) + size_of_val(&self.by_joint[..]) + self.bvh.bytes()
    }
}

impl Edge {
    pub fn other_end(&self, joint: u32) -> u32 {
        self.joints[usize::from(self.joints[0] == joint)]
    }

    /// The cosine of the angle between two triangles with a side on the line through two points: -1 where they lie flat.
    pub fn fold(ends: [DVec3; 2], [a, b]: [[DVec3; 3]; 2]) -> f64 {
        Self::wing(ends, a).dot(Self::wing(ends, b))
    }

    /// The unit direction from the line through two points into a triangle that has a side on it.
    fn wing([from, to]: [DVec3; 2], [a, b, c]: [DVec3; 3]) -> DVec3 {
        ((a - from) + (b - from) + (c - from)).reject_from(to - from).normalize_or_zero()
    }
}

/// The sides of triangles that are not inside a flat face. A joint is the first vertex that has its position.
fn bends(mesh: &MeshBvh) -> Vec<Edge> {
    // Adding zero makes the two zeros alike.
    let key = |vertex: u32| mesh.vertices[vertex as usize].map(|part| (part + 0.0).to_bits());
    let mut order: Vec<u32> = (0..mesh.vertices.len() as u32).collect();
    order.sort_unstable_by_key(|&vertex| (key(vertex), vertex));
    let mut joint_of = vec![0; order.len()];
    for same in order.chunk_by(|&a, &b| key(a) == key(b)) {
        same.iter().for_each(|&vertex| joint_of[vertex as usize] = same[0]);
    }

    let mut sides = Vec::with_capacity(3 * mesh.triangles.len());
    for triangle in (0..mesh.triangles.len() as u32).filter(|&triangle| mesh.has_area(triangle)) {
        let [a, b, c] = mesh.triangles[triangle as usize].map(|vertex| joint_of[vertex as usize]);
        sides.extend([(a, b), (b, c), (c, a)].map(|(from, to)| ([from.min(to), from.max(to)], triangle)));
    }
    sides.sort_unstable();

    let bend = |shared: &[([u32; 2], u32)]| {
        let (joints, first) = shared[0];
        let ends = joints.map(|joint| mesh.vertices[joint as usize].into());
        let wing = |triangle: u32| Edge::wing(ends, mesh.corners(triangle));
        // A face that is there twice, once for each side, counts once.
        let own = wing(first);
        let mut others =
            shared[1..].iter().map(|side| (side.1, wing(side.1))).filter(|other| !is_straight(own, other.1));
        let second = match others.next() {
            Some((second, across)) if others.all(|other| is_straight(across, other.1)) => {
                (!is_straight(own, -across)).then_some(second)?
            }
            _ => first,
        };
        let (faces, has_only_those) = ([first, second], shared.len() == 1 + usize::from(first != second));
        Some(Edge { joints, faces, has_only_those, own_fold: own.dot(wing(second)), runs_on: [false; 2] })
    };
    sides.chunk_by(|a, b| a.0 == b.0).filter_map(bend).collect()
}

/// Closes the seams at T-junctions, where several short sides lie along a long one and none is shared.
///
/// Two rims that leave a joint the same way are one bend as far as the shorter goes. The longer starts again from there.
fn zipped(mesh: &MeshBvh, mut edges: Vec<Edge>) -> Vec<Edge> {
    /// A joint with more edges is the hub of a fan, where trying each pair would take too long.
    const MOST: usize = 64;
    let at = |joint: u32| DVec3::from(mesh.vertices[joint as usize]);
    let is_rim = |edge: &Edge| edge.has_only_those && edge.faces[0] == edge.faces[1];
    let (by_joint, mut is_gone) = (index(&edges), vec![false; edges.len()]);
    for &(mut joint, first) in &by_joint {
        let mut long = first as usize;
        loop {
            let is_open = |edge: usize| !is_gone[edge] && is_rim(&edges[edge]) && edges[edge].joints.contains(&joint);
            let way = |edge: usize| at(edges[edge].other_end(joint)) - at(joint);
            let is_along = |&other: &usize| {
                is_open(other) && edges[other].faces != edges[long].faces && is_straight(way(long), way(other))
            };
            let others = if is_open(long) { ending_at(&by_joint, joint) } else { &[] };
            let Some(mut short) = others.iter().take(MOST).map(|it| it.1 as usize).find(is_along) else { break };
            if way(short).length() > way(long).length() {
                (short, long) = (long, short);
            }
            let (faces, next) = ([edges[short].faces[0], edges[long].faces[0]], edges[short].other_end(joint));
            let wings = faces.map(|face| Edge::wing([at(joint), at(next)], mesh.corners(face)));
            edges[short] = Edge { faces, own_fold: wings[0].dot(wings[1]), ..edges[short] };
            edges[long].joints = [next, edges[long].other_end(joint)];
            (is_gone[short], is_gone[long]) = (is_straight(wings[0], -wings[1]), edges[long].joints[1] == next);
            joint = next;
        }
    }
    edges.into_iter().zip(is_gone).filter(|(_, is_gone)| !is_gone).map(|(edge, _)| edge).collect()
}

fn index(edges: &[Edge]) -> Vec<(u32, u32)> {
    let mut pairs: Vec<_> = edges.iter().zip(0..).flat_map(|(edge, at)| edge.joints.map(|joint| (joint, at))).collect();
    pairs.sort_unstable();
    pairs
}

fn ending_at(by_joint: &[(u32, u32)], joint: u32) -> &[(u32, u32)] {
    let rest = &by_joint[by_joint.partition_point(|pair| pair.0 < joint)..];
    &rest[..rest.iter().take_while(|pair| pair.0 == joint).count()]
}
