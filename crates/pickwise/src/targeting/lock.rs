//! Keeping and losing the target.

use super::click::Glimpse;
use super::context::{Context, ROUNDING};
use super::eligible::Eligible;
use super::{Event, Reason};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Lock {
    pub target: Option<u64>,
    /// Where the target was clicked, if that is the only place where it is known to show.
    pub glimpse: Option<Glimpse>,
    /// When the target was first found ineligible, if it still is.
    ineligible_since: Option<f64>,
}

impl Lock {
    /// Takes a target, and says whether it is a new one.
    pub fn take(&mut self, id: u64, events: &mut Vec<Event>) -> bool {
        match self.target.replace(id) {
            Some(from) if from == id => return false,
            Some(from) => events.push(Event::Changed { id, from }),
            None => events.push(Event::Acquired { id }),
        }
        (self.ineligible_since, self.glimpse) = (None, None);
        true
    }

    pub fn release(&mut self, why: Reason, events: &mut Vec<Event>) {
        events.extend(std::mem::take(self).target.map(|id| Event::Lost { id, why }));
    }

    /// Lets go of a target that is removed or has used up its grace, and says why.
    pub fn review(&mut self, eligible: &Eligible, context: &Context<'_>, events: &mut Vec<Event>) -> Option<Reason> {
        let (id, time, settings) = (self.target?, context.frame.time, context.settings);
        let fault = eligible.find(id).is_none().then(|| context.why_not(id)).filter(|why| match why {
            Reason::OffScreen => !settings.keep_off_screen,
            Reason::Hidden => !(settings.keep_hidden || settings.keep_off_screen && context.pixel_of(id).is_none()),
            _ => true,
        });
        self.ineligible_since = fault.and(self.ineligible_since.or(Some(time)));
        let overdue = time - self.ineligible_since? >= settings.grace - ROUNDING;
        fault.filter(|&why| overdue || why == Reason::Removed).inspect(|&why| self.release(why, events))
    }
}
