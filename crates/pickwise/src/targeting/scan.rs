//! `left` and `right`.
//!
//! While the presses keep coming, the row keeps its order unless one target has clearly passed another. So two that
//! jostle on one spot are both reached, and one that runs across the screen is found where it now is.

use super::context::Context;
use super::eligible::Eligible;
use super::streak::Streak;
use super::zones::{ZoneRank, Zones, sortable};

/// By what share of the screen's width a target must pass one of another strip to change places with it.
const CLEARLY_PAST: f64 = 1.0 / 14.0;

#[derive(Clone, Copy, Debug)]
struct RowEntry {
    /// The middle of its strip from the left, then its rank there.
    key: (i64, ZoneRank),
    /// Its place on screen, kept within the strip.
    x: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Scan {
    streak: Option<Streak>,
    zones: Zones,
    /// From left to right.
    row: Vec<RowEntry>,
    /// For each candidate, its entry until that is moved into `row`.
    waiting: Vec<Option<RowEntry>>,
}

impl Scan {
    pub fn new() -> Self {
        Self { streak: None, zones: Zones::new(), row: Vec::new(), waiting: Vec::new() }
    }

    /// Ends the scan after a pause or a turn.
    pub fn age(&mut self, context: &Context<'_>) {
        self.streak = self.streak.filter(|streak| !streak.has_paused(context) && !streak.has_turned(context));
    }

    /// Ends the scan, because something else has changed the target.
    pub fn interrupt(&mut self) {
        self.streak = None;
    }

    pub fn step(
        &mut self,
        right: bool,
        eligible: &Eligible,
        current: Option<u64>,
        context: &Context<'_>,
    ) -> Option<u64> {
        self.update_row(eligible, context);
        self.streak = Some(Streak::stepped(self.streak, context.frame));
        let (left_of, right_of) = if let Some(place) = self.row.iter().position(|entry| Some(entry.key.1.id) == current)
        {
            (&self.row[..place], &self.row[place + 1..])
        } else if let Some(pixel) = current.and_then(|id| context.pixel_of(id)) {
            self.row.split_at(self.row.iter().take_while(|entry| entry.x < pixel.x).count())
        } else {
            return eligible.best(|candidate| {
                self.zones.zone_ranks[eligible.find(candidate.id)?]?;
                Some(context.centre().distance_squared(candidate.pixel.into()))
            });
        };
        let (onward, wrapped) =
            if right { (right_of.first(), left_of.first()) } else { (left_of.last(), right_of.last()) };
        onward.or(wrapped.filter(|_| context.settings.wrap)).map(|entry| entry.key.1.id)
    }

    /// Brings the row up to date.
    fn update_row(&mut self, eligible: &Eligible, context: &Context<'_>) {
        let [min, max] = context.frame.camera.corners();
        self.zones.rank_all(&context.settings.scan, eligible, context);
        self.waiting.clear();
        self.waiting.extend(self.zones.zone_ranks.iter().zip(&eligible.candidates).map(|(&zone_rank, candidate)| {
            let [left, right] = self.zones.sides(zone_rank?.zone).map(|side| side.clamp(min.x, max.x));
            Some(RowEntry { key: (sortable(left + right), zone_rank?), x: candidate.pixel[0].max(left).min(right) })
        }));
        if self.streak.is_none() {
            self.row.clear();
            self.row.extend(self.waiting.iter().flatten());
            self.row.sort_unstable_by_key(|entry| entry.key);
            return;
        }
        self.row.retain_mut(|entry| {
            let now = eligible.find(entry.key.1.id).and_then(|place| self.waiting[place].take());
            now.inspect(|now| *entry = *now).is_some()
        });
        self.reorder((max.x - min.x) * CLEARLY_PAST);
        for &newcomer in self.waiting.iter().flatten() {
            self.row.insert(self.row.iter().take_while(|entry| entry.key < newcomer.key).count(), newcomer);
        }
    }

    /// Moves each target in front of the first that it is clearly to the left of.
    fn reorder(&mut self, margin: f64) {
        let mut rightmost = f64::NEG_INFINITY;
        for place in 0..self.row.len() {
            let RowEntry { key, x } = self.row[place];
            if rightmost > x + margin
                && let Some(first) =
                    self.row[..place].iter().position(|entry| entry.key.0 > key.0 && entry.x > x + margin)
            {
                self.row[first..=place].rotate_right(1);
            }
            rightmost = rightmost.max(x);
        }
    }
}
