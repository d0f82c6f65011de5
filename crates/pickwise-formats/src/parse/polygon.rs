//! Splits faces of any shape into triangles.

use earcut::Earcut;
use glam::DVec3;

use super::guard::guarded;
use crate::output::Output;
use crate::{Result, WarningKind};

/// The most corners of a concave face. Ear clipping takes more than quadratic time on a self-intersecting one.
const MOST_CONCAVE_CORNERS: usize = 10_000;

/// Faces that wait for their vertices, which may come later in the file.
#[derive(Default)]
pub(crate) struct Faces {
    /// Each face as a fan from its first corner.
    triangles: Vec<[u32; 3]>,
    /// The first triangle and the triangle count of each face with more than three corners.
    polygons: Vec<(usize, usize)>,
    /// Whether some face had too few corners.
    left_out: bool,
}

impl Faces {
    pub fn is_empty(&self) -> bool {
        self.triangles.is_empty()
    }

    /// How many triangles the faces so far come to. [`Self::split`] keeps each face's triangles at their indices.
    pub fn triangle_count(&self) -> usize {
        self.triangles.len()
    }

    /// Adds a face. Fewer than three corners add nothing.
    pub fn push(&mut self, corners: &[u32]) {
        self.left_out |= corners.len() < 3;
        if corners.len() > 3 {
            self.polygons.push((self.triangles.len(), corners.len() - 2));
        }
        self.triangles.extend(corners.windows(2).skip(1).map(|pair| [corners[0], pair[0], pair[1]]));
    }

    /// n − 2 triangles for each face of n corners, all of which must be among `vertices`.
    pub fn split(mut self, vertices: &[[f64; 3]], output: &mut Output<'_>) -> Result<Vec<[u32; 3]>> {
        if self.left_out {
            output.warn(WarningKind::LeftOut, "faces with fewer than three corners were left out");
        }
        let mut earcut = Earcut::new();
        let at = |corner: u32| DVec3::from(vertices[corner as usize]);
        for (first, count) in self.polygons {
            let fan = &mut self.triangles[first..first + count];
            let facing = |&[a, b, c]: &[u32; 3]| (at(b) - at(a)).cross(at(c) - at(a));
            let Some(normal) = fan.iter().map(facing).sum::<DVec3>().try_normalize() else { continue };
            // A fan covers the face exactly when none of its triangles is folded over.
            if fan.iter().all(|triangle| facing(triangle).dot(normal) >= 0.0) {
                continue;
            }
            let corners: Vec<u32> = fan[0][..2].iter().copied().chain(fan.iter().map(|triangle| triangle[2])).collect();
            if corners.len() > MOST_CONCAVE_CORNERS {
                refuse!(
                    Limit,
                    "a concave face has {} corners, past the limit of {MOST_CONCAVE_CORNERS}; export triangles",
                    corners.len()
                );
            }
            let flat = corners.iter().map(|&corner| flatten(at(corner) - at(corners[0]), normal));
            let mut ears: Vec<u32> = Vec::new();
            guarded("a concave face", || {
                earcut.earcut(flat, &[], &mut ears);
                Ok(())
            })?;
            // Collinear corners give no ear, so degenerate triangles fill the face up to its n − 2.
            fan.fill([corners[0]; 3]);
            for (triangle, ear) in fan.iter_mut().zip(ears.as_chunks::<3>().0) {
                *triangle = ear.map(|i| corners[i as usize]);
            }
        }
        Ok(self.triangles)
    }
}

/// Projects along the axis nearest the normal, which is exact, and keeps the face counter-clockwise.
fn flatten(point: DVec3, normal: DVec3) -> [f64; 2] {
    let axis = normal.abs().max_position();
    let (u, v) = (point[(axis + 1) % 3], point[(axis + 2) % 3]);
    if normal[axis] > 0.0 { [u, v] } else { [v, u] }
}
