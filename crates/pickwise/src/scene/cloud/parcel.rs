//! Hands a built cloud to a thread that shares no memory with this one, as a browser's worker does not.

use std::sync::Arc;

use bytemuck::{cast_slice, cast_slice_mut};

use super::Cloud;
use super::build::{find_piles, grow_tree};
use super::data::{CloudData, Column};
use crate::Result;
use crate::bvh::{LEAF, LocalSpace, Packed};
use crate::platform::zeroed;

/// These are for the browser package alone. Both ends must be the same build, and the pieces are trusted.
#[doc(hidden)]
impl Cloud {
    /// Gives `send` the cloud, piece by piece.
    pub fn send(&self, send: &mut dyn FnMut(&[u8])) {
        let CloudData { columns, indices, classes, len, space, skipped, bounds, .. } = self.data();
        let (words, bits) = indices.parts();
        send(cast_slice(&[*len, *skipped, words.len(), bits as usize, classes.len()]));
        send(cast_slice(&[bounds[0], bounds[1], space.origin.into(), [space.unit; 3]]));
        columns.iter().for_each(|column| send(cast_slice(column.rows())));
        send(cast_slice(words));
        send(classes);
    }

    /// The cloud whose pieces `fill` copies out, in the order that they were sent. Only its boxes are worked out again.
    pub fn receive(fill: &mut dyn FnMut(&mut [u8])) -> Result<Self> {
        let (mut counts, mut vectors) = ([0_usize; 5], [[0.0_f64; 3]; 4]);
        fill(cast_slice_mut(&mut counts));
        fill(cast_slice_mut(&mut vectors));
        let ([len, skipped, words, bits, classes], [min, max, origin, [unit, ..]]) = (counts, vectors);

        let room = len.next_multiple_of(LEAF);
        let mut columns = [Column::zeroed(room)?, Column::zeroed(room)?, Column::zeroed(room)?];
        let (mut words, mut classes): (Vec<u32>, Vec<u8>) = (zeroed(words)?, zeroed(classes)?);
        columns.iter_mut().for_each(|column| fill(cast_slice_mut(column.values_mut())));
        fill(cast_slice_mut(&mut words));
        fill(&mut classes);

        let rows = columns.each_ref().map(Column::rows);
        let piles = find_piles(rows);
        let tree = grow_tree(rows, &classes, &piles);
        let (indices, space) =
            (Packed::from_parts(words, bits as u64), LocalSpace { origin: origin.into(), rotation: None, unit });
        Ok(Self(Arc::new(CloudData {
            tree,
            columns,
            indices,
            classes,
            piles,
            len,
            space,
            skipped,
            bounds: [min, max],
        })))
    }
}

#[cfg(test)]
mod tests {
    use crate::{Angle, Cloud, CloudOptions, Filter, Ray, Scene};

    #[test]
    fn a_cloud_that_was_handed_over_gives_the_same_picks() {
        let mut random = fastrand::Rng::with_seed(9);
        for count in [0, 1, 33, 3000] {
            let mut points: Vec<[f64; 3]> = (0..count).map(|_| [5e5 + random.f64(), random.f64(), -5.0]).collect();
            points.iter_mut().step_by(3).for_each(|point| *point = [5e5, 0.5, -5.0]);
            points.iter_mut().skip(1).step_by(50).for_each(|point| point[0] = f64::NAN);
            let classes: Vec<u8> = (0..count).map(|_| random.u8(0..3)).collect();
            let built = Cloud::build(&points, &CloudOptions::default().classes(&classes)).unwrap();

            let mut pieces = std::collections::VecDeque::new();
            built.send(&mut |piece| pieces.push_back(piece.to_vec()));
            let received = Cloud::receive(&mut |room| room.copy_from_slice(&pieces.pop_front().unwrap())).unwrap();
            assert_eq!((received.skipped(), received.bounds()), (built.skipped(), built.bounds()));

            let [here, there] = [built, received].map(|cloud| {
                let (mut scene, mut hits) = (Scene::new(), Vec::new());
                scene.insert_cloud(1, cloud).unwrap();
                let (ray, filter) = (Ray::new([5e5, 0.4, 0.0], [0.0, 0.0, -1.0]).unwrap(), Filter::default());
                scene.search(ray, Angle::default()).filter(&filter.classes(&[0, 2])).all(&mut hits).unwrap();
                hits
            });
            assert_eq!(here, there);
            assert!(here.len() >= count / 4);
        }
    }
}
