//! Gives attached targets their new transforms.
//!
//! Targets go in batches, and each step is a loop of its own, so that the waits for memory overlap. Most take a short
//! way: one that has only moved keeps its shape, and one that has only rotated keeps its size.

use glam::{DMat3, DVec3};

use super::attached::{Attachment, Attachments};
use crate::geometry::{ROTATIONS, Rotations};
use crate::platform::{self, prefetch};
use crate::scene::{Kind, Scene};
use crate::{Error, Result, Shape, Transform, check};

const BATCH: usize = ROTATIONS;

impl Scene {
    /// Gives attached targets and meshes new transforms, each as [`Transform::from_axes`] takes one, with one update of the index.
    /// It is quickest in the order of [`targets`](Self::targets).
    ///
    /// One bad object must not stop a game's others, so it goes on, and lists those that it left as they were.
    #[must_use = "it lists the targets that were not moved"]
    pub fn set_transforms<T: Into<f64>>(
        &mut self,
        moves: impl IntoIterator<Item = (u64, [[T; 3]; 4])>,
    ) -> Vec<(u64, Error)> {
        let mut mover = Mover::new(self);
        moves.into_iter().for_each(|(id, axes)| mover.push(id, Transform::unchecked(axes)));
        mover.flush();
        std::mem::take(&mut mover.refused)
    }
}

/// It tells the index when it is dropped, so that a panic in the caller's iterator leaves the scene sound.
struct Mover<'a> {
    scene: &'a mut Scene,
    ids: [u64; BATCH],
    /// They have yet to be checked.
    transforms: [Transform; BATCH],
    count: usize,
    /// The slot after the last that was found, where the search for the next id starts.
    next: usize,
    next_mesh: usize,
    refused: Vec<(u64, Error)>,
}

impl<'a> Mover<'a> {
    #[inline]
    fn new(scene: &'a mut Scene) -> Self {
        let (ids, transforms) = ([0; BATCH], [Transform::IDENTITY; BATCH]);
        Self { scene, ids, transforms, count: 0, next: 0, next_mesh: 0, refused: Vec::new() }
    }

    #[inline(always)]
    fn push(&mut self, id: u64, transform: Transform) {
        (self.ids[self.count], self.transforms[self.count]) = (id, transform);
        self.count += 1;
        if self.count == BATCH {
            self.flush();
        }
    }

    fn flush(&mut self) {
        let mut count = std::mem::take(&mut self.count);
        dispatch!(platform::level(), _ => {
            if !self.scene.meshes.instances.is_empty() {
                count = self.move_meshes(count);
            }
            if count == 0 {
                return;
            }
            let in_order = self.scene.ids.of(Kind::Target).get(self.next..self.next + count) == Some(&self.ids[..count]);
            if !(in_order && self.slide(count)) {
                let mut rotated = [(0, 0); BATCH];
                let count = self.move_centres(count, in_order, &mut rotated);
                if count > 0 {
                    self.rotate(&rotated[..count]);
                }
            }
        });
    }

    /// Moves the meshes of a batch, and leaves the rest at its start. Gives their number.
    #[inline(always)]
    fn move_meshes(&mut self, count: usize) -> usize {
        let Scene { ids, meshes, .. } = &mut *self.scene;
        let mut slots = [None; BATCH];
        for (slot, &id) in slots.iter_mut().zip(&self.ids[..count]) {
            *slot = ids.slot_after(Kind::Mesh, id, self.next_mesh);
            if let Some(slot) = *slot {
                self.next_mesh = slot + 1;
                prefetch(&meshes.instances[slot]);
            }
        }
        let mut left = 0;
        for (place, slot) in slots[..count].iter().enumerate() {
            let (id, transform) = (self.ids[place], &self.transforms[place]);
            let Some(slot) = *slot else {
                (self.ids[left], self.transforms[left]) = (id, *transform);
                left += 1;
                continue;
            };
            if let Err(error) = meshes.move_to(slot, transform) {
                self.refused.push((id, error));
            }
        }
        left
    }

    /// Moves a batch that is in the order of the slots, if none of it has rotated or is in doubt, and says whether it did.
    #[inline(always)]
    fn slide(&mut self, count: usize) -> bool {
        let Scene { targets, attachments: Attachments { attached, moved, .. }, .. } = &mut *self.scene;
        let (first, transforms) = (self.next, &self.transforms[..count]);
        let Some((attached, ahead)) = attached.get(first..).and_then(|rest| rest.split_at_checked(count)) else {
            return false;
        };
        if !attached.iter().zip(transforms).all(|(attachment, transform)| attachment.fits(&transform.affine.matrix3)) {
            return false;
        }
        let (mut positions, mut sum) = ([[0.0; 3]; BATCH], DVec3::ZERO);
        for (place, ((attachment, transform), at)) in attached.iter().zip(transforms).zip(&mut positions).enumerate() {
            prefetch(ahead.get(place).unwrap_or(attachment));
            *at = transform.apply(attachment.centre);
            sum += DVec3::from(*at).abs() + transform.affine.translation.abs();
        }
        let is_plain = sum.element_sum() <= check::LARGEST;
        if is_plain {
            targets.put_positions(first, &positions[..count]);
            moved.extend(first as u32..(first + count) as u32);
            self.next += count;
        }
        is_plain
    }

    /// Fills `rotated` with the place in the batch and the slot of each whose linear map is new, and gives their number.
    #[inline(always)]
    fn move_centres(&mut self, count: usize, in_order: bool, rotated: &mut [(usize, usize); BATCH]) -> usize {
        let Scene { ids, targets, attachments, .. } = &mut *self.scene;
        let (mut slots, mut rotations) = ([usize::MAX; BATCH], 0);
        let first = self.next;
        // When all move, the last batch has already asked for this one's memory.
        if in_order {
            slots.iter_mut().enumerate().for_each(|(place, slot)| *slot = first + place);
            self.next += count;
        } else {
            for (slot, &id) in slots.iter_mut().zip(&self.ids[..count]) {
                let Some(found) = ids.slot_after(Kind::Target, id, self.next) else { continue };
                (*slot, self.next) = (found, found + 1);
                prefetch(attachments.attached.get(found).unwrap_or(&Attachment::NONE));
                targets.prefetch_position(found);
            }
        }
        for (place, transform) in self.transforms[..count].iter().enumerate() {
            let (slot, matrix) = (slots[place], &transform.affine.matrix3);
            if in_order && let Some(ahead) = attachments.attached.get(slot + BATCH) {
                prefetch(ahead);
                targets.prefetch_position(slot + BATCH);
            }
            let attachment = attachments.attached.get(slot).unwrap_or(&Attachment::NONE);
            let (at, fits) = (transform.apply(attachment.centre), attachment.fits(matrix));
            // No length of the shape is over this, and it is not a number for a target that is not attached.
            let size = if fits { 0.0 } else { 4.0 * f64::from(attachment.size + 1.0) * sum_of(matrix) };
            let is_plain =
                (DVec3::from(at).abs() + transform.affine.translation.abs()).element_sum() + size <= check::LARGEST;
            if !is_plain {
                let (id, shape) = (self.ids[place], attachments.shapes.get(slot).copied().flatten());
                if let Err(error) = ids.target_near(id, slot).and_then(|_| check_place(id, shape, at, transform)) {
                    self.refused.push((id, error));
                    continue;
                }
            }
            targets.put_positions(slot, &[at]);
            attachments.moved.push(slot as u32);
            if !fits {
                attachments.attached[slot].fit(matrix);
                prefetch(&attachments.unscales[slot]);
                prefetch(targets.shape_mut(slot));
                rotated[rotations] = (place, slot);
                rotations += 1;
            }
        }
        rotations
    }

    #[inline(always)]
    fn rotate(&mut self, rotated: &[(usize, usize)]) {
        let (mut rotations, mut unscales) = (Rotations::NEW, [[0.0; 3]; BATCH]);
        for (lane, &(place, slot)) in rotated.iter().enumerate() {
            unscales[lane] = self.scene.attachments.unscales[slot];
            rotations.put(lane, &self.transforms[place].affine.matrix3, unscales[lane].map(f64::from).into());
        }
        rotations.solve(rotated.len());
        for (lane, &(place, slot)) in rotated.iter().enumerate() {
            // A target that comes twice in a batch may have been given another scale by now.
            match rotations.get(lane).filter(|_| unscales[lane] == self.scene.attachments.unscales[slot]) {
                Some(quaternion) => {
                    if let Shape::Box { rotation, .. } = self.scene.targets.shape_mut(slot) {
                        *rotation = quaternion;
                    }
                }
                None => self.refit(slot, self.transforms[place].affine.matrix3),
            }
        }
    }

    #[inline(never)]
    fn refit(&mut self, slot: usize, matrix: DMat3) {
        let Scene { targets, attachments, .. } = &mut *self.scene;
        // Both were checked before its centre was moved.
        let Some(Ok((shape, unscale))) = attachments.shapes[slot].map(|local| local.fitted_to(matrix)) else { return };
        (*targets.shape_mut(slot), attachments.unscales[slot]) = (shape, unscale);
        attachments.resized.push(slot as u32);
    }
}

impl Drop for Mover<'_> {
    fn drop(&mut self) {
        let Scene { targets, attachments, .. } = self.scene;
        targets.reindex(&attachments.moved, &attachments.resized);
        attachments.moved.clear();
        attachments.resized.clear();
    }
}

#[inline(always)]
fn sum_of(matrix: &DMat3) -> f64 {
    (matrix.x_axis.abs() + matrix.y_axis.abs() + matrix.z_axis.abs()).element_sum()
}

#[cold]
fn check_place(id: u64, local: Option<Shape>, at: [f64; 3], transform: &Transform) -> Result<()> {
    let unattached = || Error::invalid("id", format!("must be that of an attached target, which {id} is not"));
    Transform::from_columns(transform.columns())?;
    local.ok_or_else(unattached)?.fitted_to(transform.affine.matrix3)?;
    check::vector("at", at).map(drop)
}
