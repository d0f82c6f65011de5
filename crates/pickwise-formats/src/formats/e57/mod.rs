//! ASTM E57: scans with a pose each. Their records are numbered on from one scan to the next.

mod packets;
mod pages;
mod scan;
mod xml;

use glam::DVec3;

use packets::Packets;
use scan::{Coding, Scan};

use super::TakeFields;
use crate::input::Input;
use crate::output::{Batch, Output};
use crate::parse::no_data::{SKIPPED, is_position};
use crate::parse::roles::{self, as_class, find, find_three};
use crate::parse::scalar::Scalar;
use crate::{Field, ReadOptions, Result, Value};

const CARTESIAN: [&str; 3] = ["cartesianX", "cartesianY", "cartesianZ"];
const SPHERICAL: [&str; 3] = ["sphericalRange", "sphericalAzimuth", "sphericalElevation"];

/// The fields that give a position in one form, Cartesian or spherical.
struct Coordinates {
    fields: [usize; 3],
    /// Its value is not zero where only the direction is known, or nothing.
    invalid: Option<usize>,
}

impl Coordinates {
    fn find(names: &[&str], fields: [&str; 3], invalid: &str) -> Option<Self> {
        Some(Self { fields: find_three(names, fields)?, invalid: find(names, &[invalid]) })
    }

    /// `None` where they are not valid.
    fn read(&self, value: impl Fn(usize) -> f64) -> Option<[f64; 3]> {
        let is_valid = self.invalid.is_none_or(|field| value(field) == 0.0);
        Some(self.fields.map(value)).filter(|&values| is_valid && is_position(values))
    }
}

/// The indices of the fields that make a point.
struct Layout {
    cartesian: Option<Coordinates>,
    spherical: Option<Coordinates>,
    class: Option<usize>,
    colour: Option<[usize; 3]>,
}

impl Layout {
    fn new(scan: &Scan, colours: bool) -> Result<Self> {
        let all: Vec<&str> = scan.columns.iter().map(|column| &*column.name).collect();
        let names: Vec<&str> =
            scan.columns.iter().map(|column| if column.is_standard { &*column.name } else { "" }).collect();
        let cartesian = Coordinates::find(&names, CARTESIAN, "cartesianInvalidState");
        let spherical = Coordinates::find(&names, SPHERICAL, "sphericalInvalidState");
        if cartesian.is_none() && spherical.is_none() {
            refuse!(Invalid, "a scan has neither Cartesian nor spherical coordinates");
        }
        let colour = find_three(&names, ["colorRed", "colorGreen", "colorBlue"]).filter(|_| colours);
        // Only extensions have classes.
        Ok(Self { cartesian, spherical, class: roles::class(&all), colour })
    }

    fn uses(&self, field: usize) -> bool {
        self.cartesian.iter().chain(&self.spherical).any(|it| it.fields.contains(&field) || it.invalid == Some(field))
            || self.class == Some(field)
            || self.colour.is_some_and(|colour| colour.contains(&field))
    }

    /// In the scan's own space, from whichever form is valid. `None` if neither is.
    fn point(&self, value: impl Fn(usize) -> f64) -> Option<DVec3> {
        if let Some(point) = self.cartesian.as_ref().and_then(|cartesian| cartesian.read(&value)) {
            return Some(point.into());
        }
        let [range, azimuth, elevation] = self.spherical.as_ref()?.read(value)?;
        let ((north, east), (up, level)) = (libm::sincos(azimuth), libm::sincos(elevation));
        // A writer that marks only the Cartesian form as invalid leaves a range of zero where no echo came back.
        (range != 0.0 || self.cartesian.is_none()).then(|| DVec3::new(level * east, level * north, up) * range)
    }
}

pub(super) fn read(input: &Input<'_>, output: &mut Output<'_>) -> Result<()> {
    let scans = scan::read_all(input)?;
    output.expect(scans.iter().map(|scan| scan.count).sum())?;
    let mut batch = Batch::default();
    for scan in scans.iter().filter(|scan| scan.count > 0) {
        let layout = Layout::new(scan, output.options.colours)?;
        let scale = scan.white.map_or(1.0, |white| 255.0 / white);
        if scan.white.is_some() {
            output.colours_are_integers();
        }
        let mut packets = Packets::open(input, scan, |field| layout.uses(field))?;
        while let count @ 1.. = packets.advance()? {
            for record in 0..count {
                let value = |field: usize| packets.value(field, record);
                batch
                    .points
                    .push(layout.point(value).map_or(SKIPPED, |point| scan.pose.transform_point3(point).into()));
                batch.classes.extend(layout.class.map(|field| as_class(value(field))));
                batch.colours.extend(layout.colour.map(|channels| channels.map(|field| (value(field) * scale) as f32)));
            }
            output.flush_if_full(&mut batch)?;
        }
        output.flush(&mut batch)?;
    }
    Ok(())
}

pub(super) fn records(input: &Input<'_>, indices: &[u32], _: &ReadOptions<'_>, take: TakeFields<'_>) -> Result<()> {
    let (mut indices, mut end) = (indices.iter().map(|&index| u64::from(index)).peekable(), 0_u64);
    for (number, scan) in scan::read_all(input)?.iter().enumerate() {
        let mut first = end;
        end = end.saturating_add(scan.count);
        if indices.peek().is_none_or(|&index| index >= end) {
            continue;
        }
        let (layout, mut packets) = (Layout::new(scan, true)?, Packets::open(input, scan, |_| true)?);
        while indices.peek().is_some_and(|&index| index < end)
            && let count @ 1.. = packets.advance()? as u64
        {
            while let Some(index) = indices.next_if(|&index| index < first + count) {
                let value =
                    |field: usize| match (scan.columns[field].coding, packets.value(field, (index - first) as usize)) {
                        (Coding::Single, value) => Scalar::F32.value(value),
                        (Coding::Integer { scale: 1.0, .. }, value) => Scalar::I64.value(value),
                        (_, value) => Value::Number(value),
                    };
                let name = scan.name.clone().map_or(Value::Integer(number as i64), Value::Text);
                let mut fields = vec![Field::new("scan", name)];
                fields.extend(layout.colour.map(|channels| Field::new("colour", Value::several(channels.map(value)))));
                for (field, column) in scan.columns.iter().enumerate() {
                    let is_shown =
                        layout.class == Some(field) || !layout.uses(field) && !matches!(column.coding, Coding::Other);
                    fields.extend(is_shown.then(|| Field::new(&column.name, value(field))));
                }
                take(fields)?;
            }
            first += count;
        }
    }
    Ok(())
}
