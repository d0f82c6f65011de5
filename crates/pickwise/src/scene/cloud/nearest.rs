//! The points of a shell that are nearest to a place.

use fearless_simd::{Simd, f32x16, prelude::*};

use super::CloudData;
use crate::bvh::{Ball, LEAF, NearestFirst, Work, set_bits};
use crate::platform;

/// Up to this many neighbours are chosen in `f32`, in one vector, before any is measured exactly.
const FEW: usize = 16;
/// Room for points that were among the nearest when they were met.
const ROOM: usize = 128;

/// What became of a point that was offered.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Offer {
    Kept,
    /// It was left out for its class or its index, so a copy of it may be kept.
    Passed,
    /// It was left out for where it is.
    Out,
}

impl CloudData {
    /// Offers the place of each point that can be among the `count` nearest to the ball's centre. `offer` may shrink
    /// the ball. With `keeps_all`, it promises to leave out no point but for being too far.
    pub(crate) fn nearest(
        &self,
        ball: &mut Ball,
        count: usize,
        keeps_all: bool,
        offer: &mut dyn FnMut(usize, &mut Ball) -> Offer,
    ) -> Work {
        let chooses = keeps_all && count <= FEW && ball.is_tight();
        dispatch!(platform::level(), simd => self.nearest_with(simd, ball, count, chooses, offer))
    }

    #[inline(always)]
    fn nearest_with<S: Simd>(
        &self,
        simd: S,
        ball: &mut Ball,
        count: usize,
        chooses: bool,
        offer: &mut dyn FnMut(usize, &mut Ball) -> Offer,
    ) -> Work {
        let (rows, mut work, mut squares) = (self.rows(), Work::default(), [0.0; LEAF]);
        // The least squares so far in order, and the points that had them, each as its square's bits and its place.
        let (mut least, mut met, mut len) = (f32x16::splat(simd, f32::INFINITY), [0; ROOM], 0);
        let mut traversal = NearestFirst::new(simd, &self.tree, ball);
        while let Some(leaf) = traversal.next(simd, ball, &rows) {
            let (Some(x), Some(y), Some(z)) = (rows[0].get(leaf), rows[1].get(leaf), rows[2].get(leaf)) else {
                continue;
            };
            work.leaves += 1;
            self.indices.prefetch(leaf * LEAF..(leaf + 1) * LEAF);
            let nearest = ball.measure(simd, [x, y, z], &mut squares);
            let pile = self.pile_at(leaf);
            if chooses && count == 1 && pile.is_none() {
                ball.shrink_to_square(nearest);
            }
            let lanes = ball.holds(simd, &squares) & u32::MAX >> ((leaf + 1) * LEAF).saturating_sub(self.len);
            if lanes == 0 {
                continue;
            }
            if let Some(pile) = pile {
                let offers = pile.map(|place| offer(place, ball)).take_while(|&offer| offer != Offer::Out);
                offers.filter(|&offer| offer == Offer::Kept).take(count).for_each(drop);
            } else if chooses {
                if len > ROOM - LEAF {
                    hand_over(&mut met[..std::mem::take(&mut len)], ball, offer);
                }
                for lane in set_bits(lanes) {
                    least = least.min(least.shift_elements_right::<1>(0.0).max(squares[lane]));
                    met[len % ROOM] = u64::from(squares[lane].to_bits()) << 32 | (leaf * LEAF + lane) as u64;
                    len += 1;
                }
                ball.shrink_to_square(<[f32; FEW]>::from(least)[(count - 1) % FEW]);
            } else {
                for lane in set_bits(lanes) {
                    if squares[lane] <= ball.limit {
                        offer(leaf * LEAF + lane, ball);
                    }
                }
            }
        }
        hand_over(&mut met[..len], ball, offer);
        work.nodes = traversal.nodes.into();
        work
    }
}

/// Offers those that the ball still holds, nearest first.
#[inline(never)]
fn hand_over(met: &mut [u64], ball: &mut Ball, offer: &mut dyn FnMut(usize, &mut Ball) -> Offer) {
    let mut kept = 0;
    for at in 0..met.len() {
        let point = met[at];
        met[kept] = point;
        kept += usize::from((point >> 32) as u32 <= ball.limit.to_bits());
    }
    met[..kept].sort_unstable();
    met[..kept].iter().for_each(|&point| _ = offer(point as u32 as usize, ball));
}
