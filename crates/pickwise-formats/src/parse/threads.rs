//! Work on every core, or on one where there are no threads.

use crate::Result;

/// How many pieces to decode at once: enough to keep the cores busy, few enough to be a fixed buffer.
pub(crate) fn pieces_at_once() -> usize {
    #[cfg(feature = "threads")]
    return (8 * rayon::current_num_threads()).min(64);
    #[cfg(not(feature = "threads"))]
    1
}

/// Hands `work` of each piece to `take`, in order and on this thread, while up to `ahead` later ones are worked on.
pub(crate) fn stream<P: Send, T: Send>(
    mut pieces: impl Iterator<Item = Result<P>>,
    ahead: usize,
    work: impl Fn(P) -> T + Sync,
    mut take: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    #[cfg(feature = "threads")]
    if ahead > 1 {
        return stream_on_pool(pieces, ahead, work, take);
    }
    #[cfg(not(feature = "threads"))]
    let _ = ahead;
    pieces.try_for_each(|piece| take(work(piece?)))
}

#[cfg(feature = "threads")]
fn stream_on_pool<P: Send, T: Send>(
    mut pieces: impl Iterator<Item = Result<P>>,
    ahead: usize,
    work: impl Fn(P) -> T + Sync,
    mut take: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    use std::collections::VecDeque;
    use std::sync::mpsc;
    let (work, mut waiting) = (&work, VecDeque::new());
    rayon::in_place_scope_fifo(|scope| {
        loop {
            for piece in pieces.by_ref().take(ahead - waiting.len()) {
                let (piece, (sender, receiver)) = (piece?, mpsc::sync_channel(1));
                scope.spawn_fifo(move |_| drop(sender.send(work(piece))));
                waiting.push_back(receiver);
            }
            let Some(receiver) = waiting.pop_front() else { return Ok(()) };
            let done = loop {
                match receiver.try_recv() {
                    Ok(done) => break Some(done),
                    // One of the pool's own threads has to help: there may be no other.
                    Err(_) if rayon::yield_now() == Some(rayon::Yield::Executed) => {}
                    Err(_) => break receiver.recv().ok(),
                }
            };
            // Without a result, the work has panicked, which the scope passes on.
            done.map_or(Ok(()), &mut take)?;
        }
    })
}

#[cfg(all(test, feature = "threads"))]
mod tests {
    #[test]
    fn a_stream_keeps_its_order_even_from_within_a_pool_of_one_thread() {
        let mut taken = Vec::new();
        let take = |square: u32| {
            taken.push(square);
            Ok(())
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        pool.install(|| super::stream((0..5).map(Ok), 2, |n: u32| n * n, take)).unwrap();
        assert_eq!(taken, [0, 1, 4, 9, 16]);
    }
}
