//! Binary records of one size, of which only the fields that make a point are decoded.

use super::roles::{Colour, Roles};
use super::scalar::{ByteOrder, Scalar};
use crate::Result;
use crate::input::Window;
use crate::output::Batch;

pub(crate) struct Packed {
    /// Each field's offset in a record, and its type.
    slots: Vec<(usize, Scalar)>,
    size: usize,
    order: ByteOrder,
    roles: Roles,
}

impl Packed {
    /// `fields` gives each field's type and how many values it has.
    pub fn new(fields: impl Iterator<Item = (Scalar, usize)>, order: ByteOrder, roles: Roles) -> Self {
        let (mut slots, mut size) = (Vec::new(), 0);
        for (field, (scalar, count)) in fields.enumerate() {
            slots.push((size, stored_as(scalar, field, &roles)));
            size += scalar.size() * count;
        }
        Self { slots, size, order, roles }
    }

    /// Adds `count` records to the batch, and calls `pass_on` after every few.
    pub fn read(
        &self,
        window: &mut Window<'_>,
        mut count: u64,
        batch: &mut Batch,
        mut pass_on: impl FnMut(&mut Batch) -> Result<()>,
    ) -> Result<()> {
        while count > 0 {
            let step = count.min(Window::BLOCK.div_ceil(self.size) as u64);
            let Some(bytes) = window.take(step as usize * self.size)? else {
                refuse!(Invalid, "the file is cut short in its points");
            };
            for record in bytes.chunks_exact(self.size) {
                self.roles.push(batch, |field| {
                    let (offset, scalar) = self.slots[field];
                    scalar.read(&record[offset..], self.order)
                });
            }
            pass_on(batch)?;
            count -= step;
        }
        Ok(())
    }
}

/// A packed colour is often declared a float, but its bits may be those of a NaN, which a conversion would change.
pub(crate) fn stored_as(scalar: Scalar, field: usize, roles: &Roles) -> Scalar {
    match roles.colour {
        Some(Colour::Packed(colour)) if colour == field && scalar == Scalar::F32 => Scalar::U32,
        _ => scalar,
    }
}
