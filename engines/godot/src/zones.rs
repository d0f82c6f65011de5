//! Zones as `TargetDetector` describes them, and charts as `TargetOverlay` draws them.

use godot::prelude::*;
use pickwise::Result;
use pickwise::targeting::{Anchor, Chart, Detector, Order, Strategy, Zone};

use crate::convert::{from_vector2, to_id, to_vector2};
use crate::fields::{Fields, list, record};

/// The strategy of a list of zones, or none if the list is empty.
pub fn read(zones: &VarArray) -> Result<Option<Strategy>> {
    let zones = zones.iter_shared().map(|fields| zone(&Fields(fields.try_to().unwrap_or_default())));
    let zones = zones.collect::<Result<Vec<Zone>>>()?;
    Ok((!zones.is_empty()).then(|| Strategy::new(zones)))
}

fn zone(fields: &Fields) -> Result<Zone> {
    let detector = match (fields.optional("key")?, fields.optional::<PackedVector2Array>("corners")?) {
        (Some(key), _) => Detector::custom(key),
        (_, Some(corners)) => Detector::polygon(
            fields.choice("anchor", Anchor::ALL)?,
            corners.as_slice().iter().copied().map(from_vector2),
        ),
        _ => Detector::volume(fields.get("half_angle")?, fields.limit("max_range")?),
    };
    Ok(Zone::new(fields.get::<String>("resource_name")?, detector).order(fields.choice("order", Order::ALL)?))
}

/// The properties of a `TargetDetector` for each zone.
pub fn write(strategy: &Strategy) -> VarArray {
    list(strategy.zones.iter().map(|zone| {
        let mut fields = match &zone.detector {
            Detector::Polygon { anchor, corners, .. } => {
                record! { "anchor": place(Anchor::ALL, anchor), "corners": pixels(corners) }
            }
            Detector::Volume { half_angle, range, .. } => {
                record! { "half_angle": half_angle, "max_range": range.unwrap_or(0.0) }
            }
            _ => VarDictionary::new(),
        };
        fields
            .extend_dictionary(&record! { "resource_name": zone.name, "order": place(Order::ALL, &zone.order) }, true);
        fields
    }))
}

pub fn draw(chart: &Chart, strategy: &Strategy) -> VarDictionary {
    let zones = chart.zones.iter().zip(&strategy.zones);
    let order = chart.order.iter().map(|stop| {
        record! { "id": to_id(stop.candidate.id), "pixel": to_vector2(stop.candidate.pixel), "zone": stop.zone as i64 }
    });
    record! {
        "zones": list(zones.map(|(patch, zone)| record! { "name": zone.name, "pixels": pixels(&patch.pixels) })),
        "order": list(order),
    }
}

fn pixels(corners: &[[f64; 2]]) -> PackedVector2Array {
    corners.iter().copied().map(to_vector2).collect()
}

fn place<T: PartialEq>(options: &[T], chosen: &T) -> i64 {
    options.iter().position(|option| option == chosen).unwrap_or(0) as i64
}
