//! How a meter moves.
//!
//! Between two updates the meter moves at the pace that the first of them found, and each threshold is passed at the
//! moment that this straight line gives. The frame rate therefore only decides how soon a change is seen.

use super::pair_map::Pair;
use super::{Event, EventKind, Meter, Settings, Stage};

/// A meter and what moves it.
#[derive(Clone, Debug)]
pub(super) struct MeterState {
    pub meter: Meter,
    /// Of the last sighting, before the game's factor. Zero once the owner is known not to show.
    clarity: f64,
    /// Whether this update has found the owner in view, seen or waiting for its turn.
    pub in_view: bool,
    /// `clarity` times the factor, as of the last update.
    pace: f64,
    /// When the owner went out of sight.
    gone_since: f64,
    /// Whether an alert has come since the last update.
    alerted: bool,
}

impl MeterState {
    pub fn new((observer, id): Pair) -> Self {
        let (stage, last_position) = (Stage::Unaware, [0.0; 3]);
        let meter = Meter { observer, id, level: 0.0, stage, in_sight: false, last_position, last_seen: 0.0 };
        Self { meter, clarity: 0.0, in_view: false, pace: 0.0, gone_since: 0.0, alerted: false }
    }

    /// Notes that this update sees the owner.
    pub fn sight(&mut self, clarity: f64, at: [f64; 3], time: f64) {
        (self.clarity, self.in_view) = (clarity, true);
        (self.meter.last_position, self.meter.last_seen) = (at, time);
    }

    pub fn alert(&mut self, level: f64, at: [f64; 3], time: f64) {
        (self.meter.level, self.alerted) = (self.meter.level.max(level), true);
        (self.meter.last_position, self.meter.last_seen) = (at, time);
    }

    /// Sets the pace until the next update, and says whether there is anything left to remember.
    pub fn settle(&mut self, time: f64, factor: f64) -> bool {
        if !std::mem::take(&mut self.in_view) {
            self.clarity = 0.0;
        }
        if self.meter.in_sight {
            self.gone_since = time;
        }
        self.pace = self.clarity * factor;
        self.meter.in_sight = self.pace > 0.0;
        self.meter.in_sight || self.meter.level > 0.0
    }

    pub fn advance(&mut self, settings: &Settings, from: f64, to: f64, events: &mut Vec<Event>) {
        let rising = [
            (Stage::Unaware, settings.notice_at, Stage::Noticed, EventKind::Noticed),
            (Stage::Noticed, 1.0, Stage::Spotted, EventKind::Spotted),
        ];
        let falling = [
            (Stage::Spotted, settings.lose_at, Stage::Noticed, EventKind::Lost),
            (Stage::Noticed, 0.0, Stage::Unaware, EventKind::Forgotten),
        ];
        let (before, filling) = (self.meter.level, self.meter.in_sight);
        let alerted = std::mem::take(&mut self.alerted);
        if alerted {
            // An alert has no time of its own. It counts from this update, so none of it has drained yet.
            (self.gone_since, self.meter.last_seen) = (to, to);
        }
        let (start, rate) = match filling {
            true => (from, self.pace / settings.fill_time),
            false => (from.max(self.gone_since + settings.hold_time), -1.0 / settings.drain_time),
        };
        if start >= to && !alerted {
            return;
        }
        let (meter, rises) = (&mut self.meter, filling || alerted);
        meter.level = (before + rate * (to - start).max(0.0)).clamp(0.0, 1.0);
        for (stage, threshold, next, kind) in if rises { rising } else { falling } {
            let passed = if rises { meter.level >= threshold } else { meter.level <= threshold };
            if meter.stage == stage && passed {
                meter.stage = next;
                let time = if alerted { to } else { (start + (threshold - before) / rate).max(start).min(to) };
                let Meter { observer, id, last_position, .. } = *meter;
                events.push(Event { kind, observer, id, time, last_position });
            }
        }
    }
}
