//! `left` and `right`.
//!
//! While the presses keep coming, the row keeps its order unless one target has clearly passed another. So two that
//! jostle on one spot are both reached, and one that runs across the screen is found where it now is.

use super::context::Context;
use super::detect::{Standing, Zones, sortable};
use super::streak::Streak;
use super::survey::Survey;

/// By what share of the screen's width a target must pass one of another strip to change places with it.
const CLEARLY_PAST: f64 = 1.0 / 14.0;

#[derive(Clone, Copy, Debug)]
struct Seat {
    /// The middle of its strip from the left, then its standing there.
    key: (i64, Standing),
    /// Its place on screen, kept within the strip.
    x: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Scan {
    streak: Option<Streak>,
    zones: Zones,
    /// From left to right.
    row: Vec<Seat>,
    /// For each candidate, its seat until that is put in the row.
    waiting: Vec<Option<Seat>>,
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

    pub fn step(&mut self, right: bool, survey: &Survey, current: Option<u64>, context: &Context<'_>) -> Option<u64> {
        self.seat(survey, context);
        self.streak = Some(Streak::stepped(self.streak, context.frame));
        let (left_of, right_of) = if let Some(place) = self.row.iter().position(|seat| Some(seat.key.1.id) == current) {
            (&self.row[..place], &self.row[place + 1..])
        } else if let Some(pixel) = current.and_then(|id| context.pixel_of(id)) {
            self.row.split_at(self.row.iter().take_while(|seat| seat.x < pixel.x).count())
        } else {
            return survey.best(|candidate| {
                self.zones.standings[survey.find(candidate.id)?]?;
                Some(context.centre().distance_squared(candidate.pixel.into()))
            });
        };
        let (onward, wrapped) =
            if right { (right_of.first(), left_of.first()) } else { (left_of.last(), right_of.last()) };
        onward.or(wrapped.filter(|_| context.settings.wrap)).map(|seat| seat.key.1.id)
    }

    /// Brings the row up to date.
    fn seat(&mut self, survey: &Survey, context: &Context<'_>) {
        let [min, max] = context.frame.camera.corners();
        self.zones.sort(&context.settings.scan, survey, context);
        self.waiting.clear();
        self.waiting.extend(self.zones.standings.iter().zip(&survey.candidates).map(|(&standing, candidate)| {
            let [left, right] = self.zones.sides(standing?.zone).map(|side| side.clamp(min.x, max.x));
            Some(Seat { key: (sortable(left + right), standing?), x: candidate.pixel[0].max(left).min(right) })
        }));
        if self.streak.is_none() {
            self.row.clear();
            self.row.extend(self.waiting.iter().flatten());
            self.row.sort_unstable_by_key(|seat| seat.key);
            return;
        }
        self.row.retain_mut(|seat| {
            let now = survey.find(seat.key.1.id).and_then(|place| self.waiting[place].take());
            now.inspect(|now| *seat = *now).is_some()
        });
        self.let_pass((max.x - min.x) * CLEARLY_PAST);
        for &newcomer in self.waiting.iter().flatten() {
            self.row.insert(self.row.iter().take_while(|seat| seat.key < newcomer.key).count(), newcomer);
        }
    }

    /// Moves each target in front of the first that it is clearly to the left of.
    fn let_pass(&mut self, margin: f64) {
        let mut rightmost = f64::NEG_INFINITY;
        for place in 0..self.row.len() {
            let Seat { key, x } = self.row[place];
            if rightmost > x + margin
                && let Some(first) = self.row[..place].iter().position(|seat| seat.key.0 > key.0 && seat.x > x + margin)
            {
                self.row[first..=place].rotate_right(1);
            }
            rightmost = rightmost.max(x);
        }
    }
}
