//! What the XML says of each scan: its pose, its fields and where its records lie.

use std::str::FromStr;

use glam::{DAffine3, DQuat, DVec3, DVec4};
use roxmltree::{Document, Node};

use crate::input::Input;
use crate::parse::encoding::quote;
use crate::{Result, field};

const MOST_FIELDS: usize = 1024;

pub(super) struct Scan {
    pub name: Option<String>,
    pub pose: DAffine3,
    /// The offset of its binary section.
    pub start: u64,
    pub count: u64,
    pub columns: Vec<Column>,
    /// The value of a full colour channel, if the file states it.
    pub white: Option<f64>,
}

pub(super) struct Column {
    pub name: String,
    /// False for an extension's field, whose name may be a standard one with another meaning.
    pub is_standard: bool,
    pub coding: Coding,
}

#[derive(Clone, Copy)]
pub(super) enum Coding {
    Single,
    Double,
    /// The value is (`least` + the stored bits) × `scale` + `offset`.
    Integer {
        least: i64,
        bits: u32,
        scale: f64,
        offset: f64,
    },
    /// Text, which is not read.
    Other,
}

impl Coding {
    pub fn bits(self) -> u32 {
        match self {
            Self::Single => 32,
            Self::Double => 64,
            Self::Integer { bits, .. } => bits,
            Self::Other => 0,
        }
    }
}

pub(super) fn read_all(input: &Input<'_>) -> Result<Vec<Scan>> {
    let xml = super::xml::read(input)?;
    let document = Document::parse(xml.trim_end_matches(['\0', ' '])).map_err(|error| {
        fault!(Invalid, "the XML section is damaged: {:.200}", field::printable(&error.to_string()))
    })?;
    let children = child(document.root_element(), "data3D").into_iter().flat_map(|data| data.children());
    let scans = children.filter(Node::is_element).map(Scan::read).collect::<Result<Vec<_>>>()?;
    // Scans could share one section, so it is their sum that has to fit.
    let mut bits: u64 = 0;
    for scan in &scans {
        let each = scan.columns.iter().map(|column| u64::from(column.coding.bits())).sum::<u64>().max(1);
        bits = bits.saturating_add(scan.count.saturating_mul(each));
        if bits / 8 > input.len {
            refuse!(Invalid, "a scan claims {} points, more than the file's {} bytes can hold", scan.count, input.len);
        }
    }
    Ok(scans)
}

impl Scan {
    fn read(node: Node<'_, '_>) -> Result<Self> {
        let points = child(node, "points");
        let Some((points, prototype)) = points.zip(points.and_then(|points| child(points, "prototype"))) else {
            refuse!(Invalid, "a scan has no \"points\" with a \"prototype\"");
        };
        let Some((start, count)) = attribute(points, "fileOffset")?.zip(attribute(points, "recordCount")?) else {
            refuse!(Invalid, "a scan's points have no \"fileOffset\" or no \"recordCount\"");
        };
        let is_field = |node: &Node<'_, '_>| !matches!(node.attribute("type"), None | Some("Structure" | "Vector"));
        let fields = prototype.descendants().filter(is_field);
        let columns = fields.map(|field| Column::read(field, prototype)).collect::<Result<Vec<_>>>()?;
        if columns.len() > MOST_FIELDS {
            refuse!(Limit, "a scan has {} fields, past the limit of {MOST_FIELDS}", columns.len());
        }
        let limit = child(node, "colorLimits").and_then(|limits| number(child(limits, "colorRedMaximum")?).ok());
        let most = child(prototype, "colorRed").and_then(|red| attribute(red, "maximum").ok()?);
        Ok(Self {
            name: child(node, "name").and_then(|name| name.text()).map(String::from),
            pose: child(node, "pose").map_or(Ok(DAffine3::IDENTITY), pose)?,
            start,
            count,
            columns,
            white: limit.or(most).filter(|white| (1.0..=65535.0).contains(white)),
        })
    }
}

impl Column {
    fn read(node: Node<'_, '_>, prototype: Node<'_, '_>) -> Result<Self> {
        let name = node.tag_name().name().to_owned();
        let is_standard =
            node.parent() == Some(prototype) && node.tag_name().namespace() == prototype.tag_name().namespace();
        let coding = match node.attribute("type") {
            Some("Float") => match node.attribute("precision").unwrap_or("double") {
                "single" => Coding::Single,
                "double" => Coding::Double,
                other => refuse!(Invalid, "the precision {} is neither single nor double", quote(other)),
            },
            Some("Integer" | "ScaledInteger") => {
                let least = attribute(node, "minimum")?.unwrap_or(i64::MIN);
                let most = attribute(node, "maximum")?.unwrap_or(i64::MAX);
                if most < least {
                    refuse!(Invalid, "the field {} has a maximum below its minimum", quote(name));
                }
                let (scale, offset) =
                    (attribute(node, "scale")?.unwrap_or(1.0), attribute(node, "offset")?.unwrap_or(0.0));
                Coding::Integer { least, bits: u64::BITS - most.abs_diff(least).leading_zeros(), scale, offset }
            }
            _ => Coding::Other,
        };
        Ok(Self { name, is_standard, coding })
    }
}

fn pose(node: Node<'_, '_>) -> Result<DAffine3> {
    let part =
        |parent: &str, name: &str| child(node, parent).and_then(|parent| child(parent, name)).map_or(Ok(0.0), number);
    let rotation =
        DVec4::new(part("rotation", "x")?, part("rotation", "y")?, part("rotation", "z")?, part("rotation", "w")?);
    let translation = DVec3::new(part("translation", "x")?, part("translation", "y")?, part("translation", "z")?);
    if !rotation.is_finite() || !translation.is_finite() {
        refuse!(Invalid, "a scan's pose is not finite");
    }
    Ok(DAffine3::from_rotation_translation(
        rotation.try_normalize().map_or(DQuat::IDENTITY, DQuat::from_vec4),
        translation,
    ))
}

/// An extension may use a standard name in a namespace of its own.
fn child<'a, 'x>(node: Node<'a, 'x>, name: &str) -> Option<Node<'a, 'x>> {
    let namespace = node.tag_name().namespace();
    node.children().find(|child| child.tag_name().name() == name && child.tag_name().namespace() == namespace)
}

/// An element's value. An empty one stands for zero.
fn number(node: Node<'_, '_>) -> Result<f64> {
    let stored: f64 = node.text().filter(|text| !text.trim().is_empty()).map_or(Ok(0.0), |text| parse(node, text))?;
    Ok(stored * attribute(node, "scale")?.unwrap_or(1.0) + attribute(node, "offset")?.unwrap_or(0.0))
}

fn attribute<T: FromStr>(node: Node<'_, '_>, name: &str) -> Result<Option<T>> {
    node.attribute(name).map(|text| parse(node, text)).transpose()
}

fn parse<T: FromStr>(node: Node<'_, '_>, text: &str) -> Result<T> {
    text.trim()
        .parse()
        .map_err(|_| fault!(Invalid, "{} is not a number that suits {}", quote(text), quote(node.tag_name().name())))
}
