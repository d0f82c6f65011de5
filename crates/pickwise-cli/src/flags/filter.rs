//! What a query may consider.

use pickwise::{Filter, Footprint};

use super::{footprint, mask, numbers};
use crate::render::Section;

#[derive(clap::Args)]
#[command(next_help_heading = "Filter")]
pub struct FilterFlags {
    /// Keep what shares a layer bit with this
    #[arg(long, value_name = "MASK", value_parser = mask, default_value = "all")]
    layers: u32,
    /// Keep what is touched, or else has its nearest part, this far from the eye
    #[arg(long, value_name = "LEAST,MOST", value_parser = numbers::<2>)]
    range: Option<[f64; 2]>,
    /// Keep centres inside the box between these corners
    #[arg(long, value_name = "X,Y,Z,X,Y,Z", value_parser = numbers::<6>, allow_hyphen_values = true)]
    within: Option<[f64; 6]>,
    /// Keep centres where ax + by + cz + d is 0 or more; may be repeated
    #[arg(long = "plane", value_name = "A,B,C,D", value_parser = numbers::<4>, allow_hyphen_values = true)]
    planes: Vec<[f64; 4]>,
    /// Cut away all where ax + by + cz + d is under 0, as a section does; may be repeated
    #[arg(long, value_name = "A,B,C,D", value_parser = numbers::<4>, allow_hyphen_values = true)]
    clip: Vec<[f64; 4]>,
    /// Keep centres inside this outline on the ground; a corner is X,Y or X,Y,Z
    #[arg(long, value_name = "'X,Y X,Y …'", value_parser = footprint, allow_hyphen_values = true)]
    inside: Option<Footprint>,
    /// Cut out the centres inside this outline
    #[arg(long, value_name = "'X,Y X,Y …'", value_parser = footprint, allow_hyphen_values = true)]
    outside: Option<Footprint>,
    /// Keep a cloud's points of these LAS classes
    #[arg(long, value_name = "CLASS,…", value_delimiter = ',')]
    classes: Option<Vec<u8>>,
    /// Leave out these ids
    #[arg(long, value_name = "ID,…", value_delimiter = ',')]
    skip: Vec<u64>,
    /// Leave out what the occluders on these layers hide; 0 looks through walls
    #[arg(long, value_name = "MASK", value_parser = mask, default_value = "all")]
    blockers: u32,
}

impl FilterFlags {
    pub fn section(&self) -> Section<'_> {
        Section { clip: &self.clip, skip: &self.skip }
    }

    pub fn filter(&self) -> Filter<'_> {
        let mut filter = Filter::default().layers(self.layers).planes(&self.planes).clip(&self.clip).skip(&self.skip);
        filter.range = self.range.unwrap_or(filter.range);
        filter.within = self.within.map(|[x, y, z, far @ ..]| [[x, y, z], far]);
        (filter.inside, filter.outside) = (self.inside.as_ref(), self.outside.as_ref());
        filter.classes = self.classes.as_deref();
        filter.blockers(self.blockers)
    }
}
