//! ASTM E57: scans with a pose each. Their records are numbered on from one scan to the next.

mod packets;
mod pages;
mod scan;
mod xml;

use glam::DVec3;

use packets::Packets;
use scan::{Coding, Scan};

use crate::input::Input;
use crate::output::{Batch, Output};
use crate::parse::roles::{self, as_class, find, find_three};
use crate::parse::scalar::Scalar;
use crate::{Field, ReadOptions, Result, Value};

const CARTESIAN: [&str; 3] = ["cartesianX", "cartesianY", "cartesianZ"];
const SPHERICAL: [&str; 3] = ["sphericalRange", "sphericalAzimuth", "sphericalElevation"];

/// The places of the fields that make a point.
struct Layout {
    position: [usize; 3],
    is_spherical: bool,
    /// Not zero where only the direction is known, or nothing.
    invalid: Option<usize>,
    class: Option<usize>,
    colour: Option<[usize; 3]>,
}

impl Layout {
    fn new(scan: &Scan, colours: bool) -> Result<Self> {
        let all: Vec<&str> = scan.columns.iter().map(|column| &*column.name).collect();
        let names: Vec<&str> =
            scan.columns.iter().map(|column| if column.is_standard { &*column.name } else { "" }).collect();
        let cartesian = find_three(&names, CARTESIAN);
        let Some(position) = cartesian.or_else(|| find_three(&names, SPHERICAL)) else {
            refuse!(Invalid, "a scan has neither Cartesian nor spherical coordinates");
        };
        Ok(Self {
            position,
            is_spherical: cartesian.is_none(),
            invalid: find(
                &names,
                &[if cartesian.is_some() { "cartesianInvalidState" } else { "sphericalInvalidState" }],
            ),
            // Only extensions have classes.
            class: roles::class(&all),
            colour: find_three(&names, ["colorRed", "colorGreen", "colorBlue"]).filter(|_| colours),
        })
    }

    fn places(&self, place: usize) -> bool {
        self.position.contains(&place) || self.invalid == Some(place)
    }

    fn uses(&self, place: usize) -> bool {
        self.places(place) || self.class == Some(place) || self.colour.is_some_and(|colour| colour.contains(&place))
    }

    /// In the scan's own space.
    fn point(&self, value: impl Fn(usize) -> f64) -> DVec3 {
        match self.position.map(&value) {
            _ if self.invalid.is_some_and(|place| value(place) != 0.0) => DVec3::NAN,
            [range, azimuth, elevation] if self.is_spherical => {
                let ((north, east), (up, level)) = (libm::sincos(azimuth), libm::sincos(elevation));
                DVec3::new(level * east, level * north, up) * range
            }
            point => point.into(),
        }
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
        let mut packets = Packets::open(input, scan, |place| layout.uses(place))?;
        while let count @ 1.. = packets.advance()? {
            for record in 0..count {
                let value = |place: usize| packets.value(place, record);
                batch.points.push(scan.pose.transform_point3(layout.point(value)).into());
                batch.classes.extend(layout.class.map(|place| as_class(value(place))));
                batch.colours.extend(layout.colour.map(|places| places.map(|place| (value(place) * scale) as f32)));
            }
            output.flush_if_full(&mut batch)?;
        }
        output.flush(&mut batch)?;
    }
    Ok(())
}

pub(super) fn record(input: &Input<'_>, mut index: u64, _: &ReadOptions<'_>) -> Result<Option<Vec<Field>>> {
    for (number, scan) in scan::read_all(input)?.iter().enumerate() {
        if index >= scan.count {
            index -= scan.count;
            continue;
        }
        let (layout, mut packets) = (Layout::new(scan, true)?, Packets::open(input, scan, |_| true)?);
        while let Some(later) = index.checked_sub(packets.advance()? as u64) {
            index = later;
        }
        let value = |place: usize| match (scan.columns[place].coding, packets.value(place, index as usize)) {
            (Coding::Single, value) => Scalar::F32.value(value),
            (Coding::Integer { scale: 1.0, .. }, value) => Scalar::I64.value(value),
            (_, value) => Value::Number(value),
        };
        let mut fields = vec![Field::new("scan", scan.name.clone().map_or(Value::Integer(number as i64), Value::Text))];
        fields.extend(layout.colour.map(|places| Field::new("colour", Value::several(places.map(value)))));
        for (place, column) in scan.columns.iter().enumerate() {
            let is_shown =
                layout.class == Some(place) || !layout.uses(place) && !matches!(column.coding, Coding::Other);
            fields.extend(is_shown.then(|| Field::new(&column.name, value(place))));
        }
        return Ok(Some(fields));
    }
    Ok(None)
}
