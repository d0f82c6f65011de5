//! What a pick knows of a mesh's surface as a whole: how large it is from each side, and a few points on it.

use glam::{DMat3, DVec3};

use crate::bvh::mesh::MeshBvh;
use crate::platform::map_parts;

pub(crate) const SAMPLES: usize = 8;
/// Triangles are summed in runs of this many, side by side.
const RUN: usize = 1 << 14;
/// Each sample lies at another place in its triangle, since one large triangle may have several.
const PLACES: [[f64; 2]; SAMPLES] =
    [[0.2, 0.2], [0.6, 0.15], [0.15, 0.6], [0.4, 0.4], [0.1, 0.15], [0.1, 0.75], [0.75, 0.1], [0.35, 0.25]];

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Summary {
    /// The sum over the triangles of their area times n·nᵀ, for their unit normal n. Its trace is the area.
    facing: [f64; 9],
    /// One point from the middle of each equal share of the area, going through the triangles in order.
    pub samples: [[f64; 3]; SAMPLES],
}

impl Summary {
    pub(super) fn of(bvh: &MeshBvh) -> Self {
        let count = bvh.triangles.len();
        let run = |first: usize| (first..count.min(first + RUN)).map(|triangle| bvh.corners(triangle as u32));
        let runs = map_parts((0..count).step_by(RUN).collect(), |first| run(first).map(facing_of).sum::<DMat3>());
        let (facing, mut samples) = (runs.iter().sum::<DMat3>(), [[0.0; 3]; SAMPLES]);
        let due = |sample: usize| trace(&facing) * (sample as f64 + 0.5) / SAMPLES as f64;
        let (mut taken, mut before) = (0, 0.0);
        for (number, area) in runs.iter().map(trace).enumerate() {
            let mut sum = before;
            before += area;
            for [a, b, c] in run(number * RUN) {
                if taken == SAMPLES || due(taken) >= before {
                    break;
                }
                sum += (b - a).cross(c - a).length() / 2.0;
                while taken < SAMPLES && due(taken) < sum {
                    samples[taken] = (a + (b - a) * PLACES[taken][0] + (c - a) * PLACES[taken][1]).into();
                    taken += 1;
                }
            }
        }
        Self { facing: facing.to_cols_array(), samples }
    }

    /// The area under a linear map, counted for more the more squarely it faces along a unit direction. A quarter of it is
    /// about the outline from there. It is exact for an even scale, and otherwise a little too high.
    ///
    /// A fifth is the plain area: a floor that is seen edge on from afar is still a large thing.
    #[inline]
    pub fn area_along(&self, map: &DMat3, dir: DVec3) -> f64 {
        let (&DMat3 { x_axis: x, y_axis: y, z_axis: z }, own) = (map, DMat3::from_cols_array(&self.facing));
        // This takes a normal that is as long as its face's area to the normal of the mapped face.
        let cofactor = DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y));
        let mapped = cofactor * own * cofactor.transpose();
        let root = trace(&mapped).max(0.0).sqrt();
        trace(&own).sqrt() * (0.2 * root + 1.6 * dir.dot(mapped * dir).max(0.0).sqrt())
    }
}

fn facing_of([a, b, c]: [DVec3; 3]) -> DMat3 {
    let normal = (b - a).cross(c - a);
    let half_unit = normal.normalize_or_zero() / 2.0;
    DMat3::from_cols(normal * half_unit.x, normal * half_unit.y, normal * half_unit.z)
}

fn trace(matrix: &DMat3) -> f64 {
    matrix.x_axis.x + matrix.y_axis.y + matrix.z_axis.z
}
