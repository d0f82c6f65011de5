//! Who one observer sees, or each of many.

use super::Observer;
use super::query::SightQuery;
use crate::query::SkipSets;
use crate::{Error, Filter, Result, Scene};

/// An owner that an observer sees.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Seen {
    /// The observer's position in the list of observers, or 0 for a single one.
    pub observer: usize,
    /// The owner, which for a target without one is the target's id.
    pub id: u64,
    /// The id of the owner's target that shows most. Where exposure is not measured, it is the lowest that shows.
    pub part: u64,
    /// The centre of that target.
    pub at: [f64; 3],
    /// From the eye to that centre.
    pub distance: f64,
    /// A point of that target which is in view and not hidden, such as the head above a wall: where to aim.
    pub glimpse: [f64; 3],
    /// The position in [`Vision::cones`](super::Vision) of the weightiest cone that holds `glimpse`, or `None` when
    /// only the near radius does.
    pub cone: Option<usize>,
    /// An estimate of the share of the owner that is in view and not hidden, above 0 and up to 1, times the
    /// `transmission` of what is in the way. Only [`Test::Shape`](super::Test) measures the share, and the other tests
    /// take it as 1.
    pub exposure: f64,
}

/// # Cones of vision
///
/// These queries look at targets, not clouds. The filter narrows who counts, its `blockers` are added to the
/// vision's, and its `line_of_sight` or `transmission` replaces the occluders. Its `adjust` and `classes` play no part.
impl Scene {
    /// Replaces `seen` with the owners that the observer sees, by id.
    pub fn see(&self, observer: &Observer, filter: &Filter, seen: &mut Vec<Seen>) -> Result<()> {
        filter.check()?;
        let sets = SkipSets::default();
        let filter = &filter.with_sets(&sets);
        let query = SightQuery::new(self, observer, filter)?;
        seen.clear();
        query.see(0, seen);
        Ok(())
    }

    /// Replaces `seen` with what every observer sees, by observer and then by id.
    ///
    /// The work is spread over every core, unless the filter has a function of the game's own for sight lines, which
    /// stays on this thread.
    pub fn see_many(&self, observers: &[Observer], filter: &Filter, seen: &mut Vec<Seen>) -> Result<()> {
        filter.check()?;
        let sets = SkipSets::default();
        let filter = &filter.with_sets(&sets);
        for (index, observer) in observers.iter().enumerate() {
            SightQuery::new(self, observer, filter)
                .map_err(|error| of_observer(format_args!("at index {index}"), &error))?;
        }
        seen.clear();
        #[cfg(feature = "threads")]
        if !filter.has_own_sight() && observers.len() >= 2 * SHARE {
            return self.see_on_threads(observers, filter, seen);
        }
        self.see_in_turn(0, observers, filter, seen)
    }

    fn see_in_turn(&self, first: usize, observers: &[Observer], filter: &Filter, seen: &mut Vec<Seen>) -> Result<()> {
        for (index, observer) in observers.iter().enumerate() {
            SightQuery::new(self, observer, filter)?.see(first + index, seen);
        }
        Ok(())
    }

    #[cfg(feature = "threads")]
    fn see_on_threads(&self, observers: &[Observer], filter: &Filter, seen: &mut Vec<Seen>) -> Result<()> {
        let (filter, share) = (filter.without_closures(), SHARE.max(observers.len() / (16 * crate::threads())));
        let lists = crate::platform::map_parts(observers.chunks(share).enumerate().collect(), |(chunk, observers)| {
            let mut seen = Vec::new();
            self.see_in_turn(chunk * share, observers, &filter(), &mut seen).map(|()| seen)
        });
        for list in lists {
            seen.append(&mut list?);
        }
        Ok(())
    }
}

/// Enough observers to be worth waking another thread for.
#[cfg(feature = "threads")]
const SHARE: usize = 8;

/// Says which of many observers an error is about.
pub(crate) fn of_observer(which: std::fmt::Arguments, error: &Error) -> Error {
    Error::invalid("observers", format!("has a fault {which}: {error}"))
}
