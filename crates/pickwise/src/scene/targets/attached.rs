//! Targets that are given in an object's own space, and follow its transform.

use glam::DMat3;

use super::Target;
use crate::scene::{Kind, Scene};
use crate::{Result, Shape, Transform};

/// All that a move without a rotation reads, in one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Attachment {
    /// The linear map that the shape was fitted to. A map that `f32` cannot hold is fitted anew each time.
    fitted: [f32; 9],
    /// These are in the object's own space.
    pub(super) size: f32,
    pub(super) centre: [f64; 3],
}

impl Attachment {
    /// Of a target that is not attached. No map fits it.
    pub(super) const NONE: Self = Self { fitted: [f32::NAN; 9], size: f32::NAN, centre: [0.0; 3] };

    #[inline(always)]
    pub(super) fn fits(&self, matrix: &DMat3) -> bool {
        let same = |so_far: bool, (&old, new): (&f32, f64)| so_far & (f64::from(old) == new);
        self.fitted.iter().zip(matrix.to_cols_array()).fold(true, same)
    }

    #[inline(always)]
    pub(super) fn fit(&mut self, matrix: &DMat3) {
        self.fitted.iter_mut().zip(matrix.to_cols_array()).for_each(|(old, new)| *old = new as f32);
    }
}

/// By the targets' slots, up to the last that is attached.
#[derive(Clone, Default)]
pub(in crate::scene) struct Attachments {
    pub(super) attached: Vec<Attachment>,
    /// From [`Shape::fitted_to`].
    pub(super) unscales: Vec<[f32; 3]>,
    /// In the object's own space. None for a target that is not attached.
    pub(super) shapes: Vec<Option<Shape>>,
    /// The slots that a move has yet to tell the index of. They are kept here for their memory.
    pub(super) moved: Vec<u32>,
    pub(super) resized: Vec<u32>,
}

impl Attachments {
    pub(in crate::scene) fn detach(&mut self, slot: usize) {
        if slot < self.attached.len() {
            (self.attached[slot], self.shapes[slot]) = (Attachment::NONE, None);
        }
    }

    /// Takes in that `slot` was removed, and the last of `count` targets moved into its place.
    pub(in crate::scene) fn swap_remove(&mut self, slot: usize, count: usize) {
        if self.attached.len() == count {
            self.attached.swap_remove(slot);
            self.unscales.swap_remove(slot);
            self.shapes.swap_remove(slot);
        } else {
            self.detach(slot);
        }
    }

    pub(in crate::scene) fn bytes(&self) -> usize {
        self.attached.capacity() * size_of::<Attachment>()
            + self.unscales.capacity() * size_of::<[f32; 3]>()
            + self.shapes.capacity() * size_of::<Option<Shape>>()
            + (self.moved.capacity() + self.resized.capacity()) * size_of::<u32>()
    }
}

/// # Targets on an engine's objects
///
/// ```
/// use pickwise::{Scene, Target, Transform};
///
/// let mut scene = Scene::new();
/// scene.attach(7, Target::cuboid([0.0, 1.0, 0.0], [0.4, 1.0, 0.3]), &Transform::IDENTITY)?;
///
/// let grown = [[2.0_f32, 0.0, 0.0], [0.0, 2.0, 0.0], [0.0, 0.0, 2.0], [5.0, 0.0, 0.0]];
/// let refused = scene.set_transforms([(7, grown)]);
/// assert!(refused.is_empty());
/// assert_eq!(scene.target(7).unwrap().at, [5.0, 2.0, 0.0]);
/// # Ok::<(), pickwise::Error>(())
/// ```
///
/// A shear, or a change of scale, that is no more than rounding in `f32` leaves (some parts in 100,000) may count as none.
impl Scene {
    /// Adds or replaces a target that is given in an object's own space, as [`Target::transformed`] places it.
    ///
    /// The scene keeps what was given, so that [`set_transforms`](Self::set_transforms) needs only the object's later
    /// transforms. [`set`](Self::set) makes it a plain target again.
    pub fn attach(&mut self, id: u64, target: Target, transform: &Transform) -> Result<()> {
        let (local, matrix) = (target.shape.checked()?, transform.affine.matrix3);
        let (shape, unscale) = local.fitted_to(matrix)?;
        let (placed, known) =
            (Target { at: transform.apply(target.at), shape, ..target }, self.ids.slot(Kind::Target, id));
        if known.is_some() { self.set(id, placed) } else { self.insert(id, placed) }?;

        let slot = known.unwrap_or(self.ids.of(Kind::Target).len() - 1);
        let Attachments { attached, unscales, shapes, .. } = &mut self.attachments;
        attached.resize(attached.len().max(slot + 1), Attachment::NONE);
        unscales.resize(attached.len(), unscale);
        shapes.resize(attached.len(), None);
        attached[slot] = Attachment { size: (local.size() as f32).next_up(), centre: target.at, ..Attachment::NONE };
        attached[slot].fit(&matrix);
        (unscales[slot], shapes[slot]) = (unscale, Some(local));
        Ok(())
    }
}
