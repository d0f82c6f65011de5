//! A query's filter.

use std::collections::BTreeSet;

use pickwise::{Filter, Footprint};
use serde::Deserialize;

use crate::json::{Document, Fault, Given, Id, Object, Whole};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct FilterFields {
    layers: Given<Whole<u32>>,
    range: Option<[Option<f64>; 2]>,
    within: Option<[[f64; 3]; 2]>,
    planes: Option<Vec<[f64; 4]>>,
    clip: Option<Vec<[f64; 4]>>,
    inside: Option<Outline>,
    outside: Option<Outline>,
    classes: Option<Vec<Whole<u8>>>,
    skip: Option<Vec<Id>>,
    skip_owners: Option<Vec<Id>>,
    blockers: Given<Whole<u32>>,
}

/// Corners on the ground.
#[derive(Deserialize)]
#[serde(try_from = "Vec<Corner>")]
struct Outline(Footprint);

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a list of 2 or 3 numbers")]
enum Corner {
    Flat([f64; 2]),
    Place([f64; 3]),
}

impl TryFrom<Vec<Corner>> for Outline {
    type Error = pickwise::Error;

    fn try_from(corners: Vec<Corner>) -> pickwise::Result<Self> {
        let place = |corner| match corner {
            Corner::Flat([x, y]) => [x, y, 0.0],
            Corner::Place(at) => at,
        };
        Footprint::new(&Vec::from_iter(corners.into_iter().map(place))).map(Self)
    }
}

/// A query's `filter`, which holds the lists that a [`Filter`] borrows. Left out or `null`, it is the default filter.
#[derive(Deserialize)]
#[serde(from = "Option<Object<FilterFields>>")]
pub struct OwnedFilter {
    fields: FilterFields,
    classes: Option<Vec<u8>>,
    skip: Vec<u64>,
    skip_owners: Vec<u64>,
}

impl From<Option<Object<FilterFields>>> for OwnedFilter {
    fn from(given: Option<Object<FilterFields>>) -> Self {
        let mut fields = given.unwrap_or_default().0;
        // A list in ascending order is the quickest to search.
        let ids = |list: Option<Vec<Id>>| {
            BTreeSet::from_iter(list.into_iter().flatten().map(|id| id.0)).into_iter().collect()
        };
        let classes = fields.classes.take().map(|list| list.into_iter().map(|class| class.0).collect());
        Self { classes, skip: ids(fields.skip.take()), skip_owners: ids(fields.skip_owners.take()), fields }
    }
}

impl Default for OwnedFilter {
    fn default() -> Self {
        None.into()
    }
}

impl OwnedFilter {
    /// From the JSON of a query's `filter`.
    pub fn from_json(json: &str) -> Result<Self, Fault> {
        Ok(Some(Object(Document::new(json)?.read(&[])?)).into())
    }

    /// The filter, for a query.
    pub fn borrow(&self) -> Filter<'_> {
        let (fields, default) = (&self.fields, Filter::default());
        let [least, most] = fields.range.unwrap_or_default();
        let mut filter = Filter::default()
            .layers(fields.layers.or(default.layers))
            .clip(fields.clip.as_deref().unwrap_or_default())
            .range(least.unwrap_or(default.range[0]), most.unwrap_or(default.range[1]))
            .planes(fields.planes.as_deref().unwrap_or_default())
            .skip(&self.skip)
            .skip_owners(&self.skip_owners);
        if let Some(Whole(blockers)) = fields.blockers.0 {
            filter = filter.blockers(blockers);
        }
        filter.within = fields.within;
        [filter.inside, filter.outside] = [&fields.inside, &fields.outside].map(|it| Some(&it.as_ref()?.0));
        filter.classes = self.classes.as_deref();
        filter
    }

    /// A vision's mask, with the filter's `blockers` added only where they are given.
    pub(super) fn add_blockers(&self, mask: u32) -> u32 {
        mask | self.fields.blockers.or(0)
    }
}
